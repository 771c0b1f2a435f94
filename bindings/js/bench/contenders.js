// Each contender is made once for a count of boxes. `load` puts a frame into the form that the
// package takes, and is not timed. `search` returns a, b, a, b, ... for every overlapping pair.
import boxIntersect from "box-intersect";
import { System } from "detect-collisions";
import Flatbush from "flatbush";
import RBush from "rbush";
import { findPairs } from "hitgrid";

/** Collects pairs into an array that is kept between frames. */
class PairList {
  indexes = new Uint32Array(1024);
  length = 0;

  add(a, b) {
    if (this.length === this.indexes.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.indexes);
      this.indexes = larger;
    }
    this.indexes[this.length++] = a;
    this.indexes[this.length++] = b;
  }

  take() {
    const pairs = this.indexes.subarray(0, this.length);
    this.length = 0;
    return pairs;
  }
}

function withHitgrid() {
  let boxes;
  return { load: (frame) => (boxes = frame), search: () => findPairs(boxes) };
}

function withBoxIntersect(count) {
  const pairs = new PairList();
  const boxes = Array.from({ length: count }, () => [0.5, 0.5, 0.5, 0.5]);
  const visit = (a, b) => pairs.add(a, b);
  return {
    load(frame) {
      for (let i = 0; i < frame.length; i++) boxes[i >> 2][i & 3] = frame[i];
    },
    search() {
      boxIntersect(boxes, visit);
      return pairs.take();
    },
  };
}

function withFlatbush(count, nodeSize) {
  const pairs = new PairList();
  let boxes, a;
  // Refusing every box keeps it from filling an array of results.
  const visit = (b) => {
    if (a < b) pairs.add(a, b);
    return false;
  };
  return {
    load: (frame) => (boxes = frame),
    search() {
      const tree = new Flatbush(count, nodeSize, Float32Array);
      for (let at = 0; at < 4 * count; at += 4)
        tree.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
      tree.finish();
      for (a = 0; a < count; a++)
        tree.search(boxes[4 * a], boxes[4 * a + 1], boxes[4 * a + 2], boxes[4 * a + 3], visit);
      return pairs.take();
    },
  };
}

function searchTree(tree, items, pairs) {
  for (const item of items)
    for (const other of tree.search(item))
      if (item.index < other.index) pairs.add(item.index, other.index);
  return pairs.take();
}

// Loading in bulk is quicker than removing and inserting each box.
function withRBush(count, nodeSize) {
  const pairs = new PairList();
  const tree = new RBush(nodeSize);
  const items = Array.from({ length: count }, (_, index) => ({
    minX: 0.5,
    minY: 0.5,
    maxX: 0.5,
    maxY: 0.5,
    index,
  }));
  return {
    load(frame) {
      for (const item of items)
        [item.minX, item.minY, item.maxX, item.maxY] = frame.subarray(4 * item.index);
    },
    search: () => searchTree(tree.clear().load(items), items, pairs),
  };
}

// Its tree's answer is exact for boxes, so it is spared its test of separating axes.
function withDetectCollisions() {
  const pairs = new PairList();
  const system = new System();
  const bodies = [];
  return {
    load(frame) {
      for (let index = 0; index < frame.length / 4; index++) {
        const [x, y, maxX, maxY] = frame.subarray(4 * index);
        bodies[index] ??= Object.assign(system.createBox({ x, y }, maxX - x, maxY - y), { index });
        bodies[index].setPosition(x, y, false);
      }
    },
    search() {
      system.update();
      return searchTree(system, bodies, pairs);
    },
  };
}

/** A package is timed with each of its `settings`, and its best counts. */
export const contenders = [
  { name: "hitgrid", make: withHitgrid },
  { name: "box-intersect", make: withBoxIntersect },
  { name: "flatbush", make: withFlatbush, settings: [4, 8, 16] },
  { name: "rbush", make: withRBush, settings: [9, 16] },
  { name: "detect-collisions", make: withDetectCollisions, wraps: "check2d" },
];
