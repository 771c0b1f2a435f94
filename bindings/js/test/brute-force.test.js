import assert from "node:assert/strict";
import test from "node:test";
import { BroadPhase, findPairs, methods, World } from "hitgrid";
import { bruteForce, randomBoxes, seeded } from "./support.js";

const COUNTS = [0, 1, 2, 7, 33, 300, 3000];

test("findPairs gives what brute force does, for every method and both rules for edges", () => {
  const below = seeded(1);
  for (const count of COUNTS)
    for (const side of [100, 2000]) {
      const boxes = randomBoxes(below, count, side);
      assert.deepEqual(findPairs(boxes), bruteForce(boxes, boxes));
      for (const touchingCounts of [false, true]) {
        const expected = bruteForce(boxes, boxes, touchingCounts);
        for (const method of methods)
          assert.deepEqual(findPairs(boxes, { method, touchingCounts }), expected);
      }
    }
});

test("findPairs is right for a large scene, and for one with extreme floats", () => {
  const boxes = randomBoxes(seeded(2), 12_000, 5000);
  assert.deepEqual(findPairs(boxes), bruteForce(boxes, boxes));
  const extreme = boxes.slice(0, 4000);
  extreme.set([-3e38, -3e38, 3e38, 3e38, 1e-40, -0, 2e-40, 1e-40, 1e30, 5, 2e30, 9]);
  assert.deepEqual(findPairs(extreme), bruteForce(extreme, extreme));
});

test("findPairsBetween gives what brute force does", () => {
  const below = seeded(3);
  const broadPhase = new BroadPhase();
  for (const countA of COUNTS)
    for (const countB of COUNTS) {
      const [a, b] = [randomBoxes(below, countA, 900), randomBoxes(below, countB, 900)];
      assert.deepEqual(broadPhase.findPairsBetween(a, b), bruteForce(a, b));
    }
});

test("plain arrays and parts of typed arrays are taken too", () => {
  const boxes = randomBoxes(seeded(4), 60, 100);
  const part = boxes.subarray(40, 200);
  for (const given of [part, [...part], Float64Array.from(part), Int16Array.from(part)])
    assert.deepEqual(findPairs(given), bruteForce(part, part));
});

test("a world's pairs and queries follow brute force as bodies come, move and go", () => {
  const below = seeded(5);
  const world = new World();
  const watch = world.addWatch(1, 1, { events: true });
  const boxOf = ({ x, y, user }) => [x - user, y - user, x + user, y + user];
  const open = new Map();
  let bodies = [];
  for (let frame = 0; frame < 30; frame++) {
    const halves = Array.from({ length: 150 }, () => 1 + below(12));
    const defs = halves.map((user) => ({ shape: { width: 2 * user, height: 2 * user }, user }));
    const leaving = new Set(bodies.filter(() => below(6) === 0));
    world.removeBodies([...leaving]);
    bodies = [...bodies.filter((body) => !leaving.has(body)), ...world.addBodies(defs)];
    bodies.sort((a, b) => a.id - b.id);
    world.setPositions(
      bodies,
      bodies.flatMap(() => [below(400), below(400)]),
    );
    world.step();

    const boxes = bodies.flatMap(boxOf);
    const expected = bruteForce(boxes, boxes).map((index) => bodies[index].id);
    assert.deepEqual(watch.pairIds(), expected);
    for (const { a, b } of watch.exited()) {
      const entered = open.get(`${a.id} ${b.id}`);
      assert.ok(entered.a === a && entered.b === b);
      open.delete(`${a.id} ${b.id}`);
    }
    for (const pair of watch.entered()) open.set(`${pair.a.id} ${pair.b.id}`, pair);
    assert.equal(open.size, expected.length / 2);

    const [minX, minY, maxX, maxY] = [below(40), below(40), 300 + below(100), 300 + below(100)];
    const inside = bruteForce([minX, minY, maxX, maxY], boxes).filter((_, i) => i % 2);
    const found = world.queryAabb({ minX, minY, maxX, maxY });
    assert.deepEqual(
      Uint32Array.from(found, (body) => bodies.indexOf(body)),
      inside,
    );
  }
});
