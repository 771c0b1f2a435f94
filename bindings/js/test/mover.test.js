// The mover's options, each against the same move without it.
import assert from "node:assert/strict";
import test from "node:test";
import { World } from "hitgrid";
import { SQUARE } from "./support.js";

const up = [0, -1];
const box = (x, y, width, height) => ({ shape: { width, height }, x, y });
const polygon = (...points) => ({ shape: { kind: "polygon", points } });
const tidy = (...numbers) => numbers.map((number) => Math.round(number * 100) / 100 + 0);

/** A square at the origin, and the others. */
function scene(...defs) {
  const world = new World();
  return [...world.addBodies([{ shape: SQUARE }, ...defs]), world];
}

function endOf(body, dx, dy, options) {
  const { x, y } = body.move(dx, dy, { ...options, dryRun: true });
  return tidy(x, y);
}

const CASES = [
  ["stepHeight", 3, [box(0, 10, 99, 10), box(30, 4, 40, 2)], [10, 1], [5, 0], [10, -2]],
  ["cornerNudge", 2, [box(14, -15, 20, 10)], [0, -10], [0, -5], [-1, -10]],
  ["stopAtCeiling", true, [polygon(-50, -70, 50, 30, 50, -70)], [0, -16], [-3, -13], [0, -10]],
  ["pushOut", true, [box(0, 8, 99, 10)], [0, 0], [0, 0], [0, -2]],
];
for (const [option, value, defs, way, without, within] of CASES)
  test(`${option} changes where a move ends`, () => {
    const [hero] = scene(...defs);
    assert.deepEqual(endOf(hero, ...way, { up }), without);
    assert.deepEqual(endOf(hero, ...way, { up, [option]: value }), within);
  });

test("a crease is ground only if asked", () => {
  const [hero] = scene(polygon(0, 20, -50, -80, -50, 20), polygon(0, 20, 50, -80, 50, 20));
  const stands = (creaseIsGround) => hero.move(0, 50, { up, creaseIsGround }).onGround;
  assert.deepEqual([stands(false), stands(true)], [false, true]);
});

test("a platform turns under its rider, and lifts a stack", () => {
  const [rider, plank, top] = scene({ ...box(-40, 10, 120, 10), layer: 2 }, box(0, -10, 10, 10));
  assert.deepEqual(plank.movePlatform(0, -1, { riders: 1, up, stacks: true }), []);
  assert.deepEqual(tidy(rider.y, top.y), [-1, -11]);
  top.remove();
  plank.movePlatform(0, 0, { riders: 1, up, turn: 0.125 });
  assert.equal(plank.angle, 0.125);
  assert.ok(rider.y > 2 && rider.move(0, 0.5, { up }).ground === plank);
});

test("responses beat the filter, which beats the masks, and hits say which applied", () => {
  const walls = [20, 40, 60, 80, 900].map((x) => ({ ...box(x, 0, 10, 10), user: x, layer: 2 }));
  const [hero, first] = scene(...walls);
  const asked = [];
  const filter = (other, mover) => {
    asked.push(other.user);
    assert.equal(mover.move(1, 0, { dryRun: true, filter: () => "ignore" }).x, hero.x + 1);
    return { 20: "stop", 40: "cross", 80: "bounce" }[other.user];
  };
  const responses = [{ body: first, response: "ignore" }];
  const { x, hits } = hero.move(75, 0, { slide: 1, responses, filter });
  assert.deepEqual(asked, [20, 40, 60, 80]);
  assert.deepEqual(
    hits.map((hit) => [hit.body.user, hit.response, ...tidy(hit.moverX, hit.moverY)]),
    [
      [40, "cross", 30, 0],
      [80, "bounce", 70, 0],
    ],
  );
  assert.deepEqual(tidy(x), [65]);
});

test("a filter that fails leaves the body where it was, and one may remove bodies", () => {
  const [hero, near, far, world] = scene(box(20, 0, 10, 10), box(40, 0, 10, 10));
  assert.throws(() => hero.move(50, 0, { filter: () => "touch" }), /answer must be one of/);
  assert.equal(hero.x, 0);
  const filter = () => (world.removeBodies([near, far]), "stop");
  assert.equal(hero.move(50, 0, { filter }).x, 50);
});

test("a filter is asked about all that bears on a move", () => {
  let state = 1;
  const between = (low, high) =>
    low + (((state = (state * 48271) % 2147483647) % 999) * (high - low)) / 999;
  const anywhere = () => ({
    ...box(between(-40, 40), between(-40, 40), between(1, 20), between(1, 20)),
    angle: between(0, 2) < 1 ? 0 : between(0, 3),
  });
  for (let trial = 0; trial < 400; trial++) {
    const [hero, ...others] = scene(...Array.from({ length: 20 }, anywhere));
    const world = others.pop();
    world.shift(trial % 3 ? 0 : 40000, 0);
    const response = trial % 4 ? "slide" : "bounce";
    const rules = { up, dryRun: true, pushOut: trial % 5 === 0, snap: between(0, 9) };
    Object.assign(rules, { stepHeight: between(0, 9), cornerNudge: between(0, 9) });
    const way = [between(-15, 15), between(-15, 15)];
    assert.deepEqual(
      hero.move(...way, { ...rules, slide: 2, filter: () => response }),
      hero.move(...way, { ...rules, [response]: 1 }),
    );
    world.free();
  }
});
