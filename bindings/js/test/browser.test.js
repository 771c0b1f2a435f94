// The playground in headless Chromium. Screenshots are left in build/screenshots.
import assert from "node:assert/strict";
import test from "node:test";
import { context } from "esbuild";
import { methods } from "hitgrid";
import { chromium } from "playwright-core";
import { inProject, readProjectFile, run } from "./support.js";

/** Opens the playground for one test, which fails if the page reports any error. */
function testInPage(name, address, check) {
  test(name, async (t) => {
    const server = await context({});
    t.after(() => server.dispose());
    const servedir = inProject("build/playground");
    const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
    const executablePath = run(".", "sh", "-c", "command -v chromium").trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`http://127.0.0.1:${port}/${address}`);
    await check(page);
    assert.deepEqual(errors, []);
  });
}

const nextFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

async function textOf(page, selector) {
  await nextFrames(page);
  return page.textContent(selector);
}

async function pictureOf(page, selector) {
  await nextFrames(page);
  return page.$eval(selector, (canvas) => canvas.toDataURL());
}

const photograph = (page, name) =>
  page.screenshot({ path: inProject(`build/screenshots/${name}.png`) });

testInPage("the swarm moves, and obeys each of its controls", "", async (page) => {
  for (const canvas of ["#swarm-canvas", "#graph"])
    assert.ok((await pictureOf(page, canvas)) !== (await pictureOf(page, canvas)), canvas);
  await page.getByLabel("Pause").check();
  const pairs = await textOf(page, "#pairs");
  assert.match(pairs, /^[1-9]/);
  const boxTests = new Set();
  for (const method of methods.slice().reverse()) {
    await page.getByLabel(method, { exact: true }).check();
    assert.equal(await textOf(page, "#pairs"), pairs);
    boxTests.add(await textOf(page, "#tests"));
  }
  assert.equal(boxTests.size, methods.length);
  await photograph(page, "swarm");

  const still = await pictureOf(page, "#swarm-canvas");
  assert.ok(still === (await pictureOf(page, "#swarm-canvas")), "a paused swarm moved");
  await page.getByLabel("cells").check();
  assert.ok(still !== (await pictureOf(page, "#swarm-canvas")), "no cells were drawn");
  await photograph(page, "cells");

  await page.getByLabel("cells").uncheck();
  await page.getByRole("slider").press("End");
  assert.equal(await textOf(page, "#count-shown"), "100,000");
  await photograph(page, "largest");
  await page.getByLabel("brute").check();
  assert.equal(await textOf(page, "#count-shown"), "10,000");
  assert.ok(await page.isVisible("#limit"));
});

testInPage("shapes are dragged into contact, and the ray follows the pointer", "", async (page) => {
  await page.getByRole("link", { name: "Shapes" }).click();
  await nextFrames(page);
  const stage = await page.locator("#shapes-canvas").boundingBox();
  const scale = stage.width / 900;
  const pointAt = (x, y) => page.mouse.move(stage.x + x * scale, stage.y + y * scale);
  assert.match(await textOf(page, "#contacts"), /^box and circle, [\d.]+ deep$/);
  await pointAt(720, 170);
  await page.mouse.down();
  await pointAt(700, 330);
  await page.mouse.up();
  assert.match(await textOf(page, "#contacts"), /hexagon and capsule/);
  await pointAt(20, 300);
  assert.equal(await textOf(page, "#ray"), "Hits nothing");
  await pointAt(430, 460);
  const ray = await textOf(page, "#ray");
  assert.match(ray, /^Hits the triangle/);
  await page.mouse.wheel(0, 300);
  await page.waitForFunction((old) => document.getElementById("ray").textContent !== old, ray);
  await photograph(page, "shapes");
  await page.setViewportSize({ width: 390, height: 760 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await photograph(page, "phone");
});

testInPage("a plain page gets the scripted scene's hash", "#shapes", async (page) => {
  const source = readProjectFile("bindings/js/test/scripted-scene.js");
  const hash = await page.evaluate(async (text) => {
    const address = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    return (await import(address)).playScene({});
  }, source);
  assert.equal(hash, readProjectFile("tests/scene/expected_hash.txt").trim());
});
