// The tarball from `make npm`, installed in a folder outside the checkout.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { buildSync } from "esbuild";
import { version } from "hitgrid";
import { inProject, readProjectFile, run } from "./support.js";

const PROGRAM = `import { findPairs } from "hitgrid";
console.log(findPairs(new Float32Array([0, 0, 2, 2, 5, 5, 6, 6, 1, 1, 3, 3])).join());`;

const folder = mkdtempSync(join(tmpdir(), "hitgrid-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
writeFileSync(join(folder, "main.js"), PROGRAM);
run(folder, "npm", "install", "--offline", "--no-audit", inProject(`dist/hitgrid-${version}.tgz`));

test("Node imports it with no set-up", () => {
  assert.equal(run(folder, process.execPath, "main.js"), "0,2\n");
});

test("it carries its licence", () => {
  const licence = readFileSync(join(folder, "node_modules/hitgrid/LICENSE"), "utf8");
  assert.equal(licence, readProjectFile("LICENSE"));
});

for (const format of ["esm", "iife", "cjs"])
  test(`a bundler makes one minified ${format} file of it, with no plug-in`, () => {
    const outfile = join(folder, format === "esm" ? "bundle.mjs" : "bundle.cjs");
    const entryPoints = [join(folder, "main.js")];
    buildSync({ entryPoints, outfile, format, bundle: true, minify: true, platform: "browser" });
    assert.equal(run(folder, process.execPath, outfile), "0,2\n");
  });

test("its types check a user's program, without the DOM's or Node's", () => {
  copyFileSync(inProject("bindings/js/test/consumer.ts"), join(folder, "consumer.ts"));
  const tsc = inProject("bindings/js/node_modules/.bin/tsc");
  const options = "--strict --noEmit --lib es2022 --target es2022 --module nodenext".split(" ");
  assert.equal(run(folder, tsc, ...options, "consumer.ts"), "");
});

test("the manual's examples run, and print what their comments say", () => {
  const examples = [...readProjectFile("docs/javascript.md").matchAll(/^```js\n([^]*?)^```/gm)];
  const program = examples.map((match) => match[1]).join("");
  const promised = [...program.matchAll(/console\.log\(.*\); \/\/ (.*\n)/g)];
  assert.ok(promised.length > 0);
  writeFileSync(join(folder, "manual.js"), program);
  assert.equal(
    run(folder, process.execPath, "manual.js"),
    promised.map((match) => match[1]).join(""),
  );
});
