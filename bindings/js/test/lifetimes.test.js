import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { importWatched, SQUARE } from "./support.js";

let worldsDestroyed = 0;
const { hitgrid, memory } = await importWatched((exports) => ({
  ...exports,
  hg_world_destroy(address) {
    if (address) worldsDestroyed++;
    exports.hg_world_destroy(address);
  },
}));
const { BroadPhase, findPairs, World } = hitgrid;

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

async function collectGarbage() {
  for (let round = 0; round < 5; round++) {
    await setTimeout(5);
    gc();
  }
}

function twoSquares() {
  const world = new World();
  const [a, b] = world.addBodies([
    { shape: SQUARE, user: "a" },
    { shape: SQUARE, x: 5, user: "b" },
  ]);
  const watch = world.addWatch(1, 1, { contacts: true, events: true });
  world.step();
  return { world, a, b, watch };
}

test("a world is freed by the collector, but not while one of its bodies is held", async () => {
  const { a } = twoSquares();
  twoSquares();
  twoSquares().world.free();
  await collectGarbage();
  assert.equal(worldsDestroyed, 2);
  assert.equal(a.exists, true);
});

test("arrays that were handed out outlive growth, later calls and free", () => {
  const { world, a, b, watch } = twoSquares();
  const held = [findPairs([0, 0, 2, 2, 1, 1, 3, 3]), watch.pairIds(), world.getPositions([a, b])];
  const before = memory.buffer.byteLength;
  findPairs(new Float32Array(4_000_000).map((_, i) => i));
  assert.ok(memory.buffer.byteLength > before);
  assert.equal(watch.pairs()[0].contact.depth, 5);
  b.x = 50;
  world.step();
  world.free();
  assert.deepEqual(
    held.map((array) => [...array]),
    [
      [0, 1],
      [a.id, b.id],
      [0, 0, 5, 0],
    ],
  );
});

test("memory stays flat over many frames, worlds and refused calls", () => {
  const large = new Float32Array(1_000_000).fill(NaN);
  const churn = () => {
    for (let i = 0; i < 200; i++) {
      assert.throws(() => findPairs(large), { status: "notFinite" });
      const { world } = twoSquares();
      world.reserve({ bodies: 20_000 });
      world.free();
    }
  };
  churn();
  const before = memory.buffer.byteLength;
  churn();
  assert.equal(memory.buffer.byteLength, before);
});

test("a removed body's user value is let go once no watch can name it", async () => {
  const { world } = twoSquares();
  const [single, batch] = [0, 1].map(() => new WeakRef(world.addBody({ shape: SQUARE })));
  world.step();
  single.deref().remove();
  world.removeBodies([batch.deref()]);
  for (let i = 0; i < 3; i++) world.step();
  await collectGarbage();
  assert.deepEqual([single.deref(), batch.deref(), world.stats().count], [undefined, undefined, 2]);
});

test("every call throws after free, and free may be called twice", () => {
  const { world, a, b, watch } = twoSquares();
  const map = world.addTileMap({ columns: 1, rows: 1, tileWidth: 1 });
  const broadPhase = new BroadPhase();
  for (const each of [world, broadPhase, world, broadPhase]) each.free();
  twoSquares();
  const box = { minX: 0, minY: 0, maxX: 1, maxY: 1 };
  const ray = [0, 0, 1, 1];
  const parameters = {
    addBody: [{}],
    addBodies: [[]],
    addTileMap: [{ columns: 1, rows: 1, tileWidth: 1 }],
    removeBodies: [[]],
    setPositions: [[], []],
    teleportBodies: [[], []],
    setPoses: [[], []],
    getPositions: [[]],
    getUsers: [[]],
    getBodies: [],
    load: [new Uint8Array(0)],
    moveBodies: [[], []],
    queryAabb: [box],
    queryShape: [SQUARE, {}],
    queryBody: [a],
    castShape: [SQUARE, {}, 1, 1],
    castShapeAll: [SQUARE, {}, 1, 1],
    draw: [[]],
    copyFrom: [new World()],
    collide: [b],
    findPairs: [[]],
    findPairsBetween: [[], []],
    castRay: ray,
    castRayAny: ray,
    castRayAll: ray,
    castRaySpans: ray,
    castRayMany: [[]],
    castRayAnyMany: [[]],
    queryNearest: [0, 0, 1],
    setTile: [0, 0, 0],
    separate: [],
    pushOut: [1],
    movePlatform: [1, 0, { riders: 1 }],
  };
  const stillAnswer = ["constructor", "free", "id", "exists", "method"];
  const plainWatch = Object.getPrototypeOf(Object.getPrototypeOf(watch));
  for (const [object, prototype = Object.getPrototypeOf(object)] of [
    [world],
    [a],
    [map],
    [watch, plainWatch],
    [broadPhase],
  ])
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (stillAnswer.includes(name)) continue;
      const given = object === world && name === "reserve" ? [{}] : (parameters[name] ?? [1, 1]);
      assert.throws(() => object[name](...given), { status: "stale", message: /was freed/ }, name);
    }
  assert.throws(() => new World().copyFrom(world), /was freed/);
  assert.deepEqual([a.exists, a.user], [false, "a"]);
});

test("a rollback revives the very objects that were removed, with their user values", () => {
  const { world, a, b, watch } = twoSquares();
  const snapshot = new World();
  snapshot.copyFrom(world);
  a.user = "changed";
  b.remove();
  watch.remove();
  for (let i = 0; i < 4; i++) world.step();
  assert.throws(() => b.x, { status: "stale" });
  world.copyFrom(snapshot);
  assert.deepEqual([a.user, b.x], ["a", 5]);
  assert.equal(watch.entered()[0].b, b);
  assert.equal(world.getWatch(watch.id), watch);
});

test("what a rollback undid stays dead, though its id is given out again", () => {
  const { world, a } = twoSquares();
  const snapshot = new World();
  snapshot.copyFrom(world);
  const undone = [world.addBody({}), world.addWatch(1, 1)];
  world.copyFrom(snapshot);
  const again = [world.addBody({}), world.addWatch(1, 1)];
  assert.deepEqual(
    again.map(({ id }) => id),
    undone.map(({ id }) => id),
  );
  for (const each of undone) assert.throws(() => each.remove(), { status: "stale" });
  assert.throws(() => world.removeBodies([undone[0]]), { status: "stale" });
  assert.throws(() => a.collide(undone[0]), { status: "stale" });
  assert.deepEqual([undone[0].exists, again[0].exists], [false, true]);
});

test("a copy has objects of its own", () => {
  const { world, a } = twoSquares();
  const copy = new World();
  copy.copyFrom(world);
  copy.copyFrom(copy);
  const twin = copy.getBody(a.id);
  twin.x = 99;
  assert.deepEqual([twin.user, twin.x, a.x], ["a", 99, 0]);
});
