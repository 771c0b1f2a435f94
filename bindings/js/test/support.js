import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path from the root of the repository. */
export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const readProjectFile = (path) => readFileSync(inProject(path), "utf8");

export const run = (folder, command, ...parameters) =>
  execFileSync(command, parameters, { cwd: folder, encoding: "utf8" });

/** Gives whole numbers below a limit. */
export function seeded(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** Boxes on whole coordinates, so that many share an edge. A few are far larger than the rest. */
export function randomBoxes(below, count, side) {
  const boxes = new Float32Array(4 * count);
  for (let i = 0; i < count; i++) {
    const [x, y] = [below(side) - (side >> 1), below(side) - (side >> 1)];
    const largest = below(50) ? 20 : side;
    boxes.set([x, y, x + 1 + below(largest), y + 1 + below(largest)], 4 * i);
  }
  return boxes;
}

/** Tests every pair: within one array if it is given twice, and otherwise between the two. */
export function bruteForce(first, second, touchingCounts = false) {
  const before = touchingCounts ? (low, high) => low <= high : (low, high) => low < high;
  const pairs = [];
  for (let a = 0; a < first.length; a += 4)
    for (let b = first === second ? a + 4 : 0; b < second.length; b += 4) {
      const inX = before(first[a], second[b + 2]) && before(second[b], first[a + 2]);
      if (inX && before(first[a + 1], second[b + 3]) && before(second[b + 1], first[a + 3]))
        pairs.push(a / 4, b / 4);
    }
  return Uint32Array.from(pairs);
}

/** Catches the WebAssembly module's exports as the package loads, and lets a test wrap them. */
export async function importWatched(wrap = (exports) => exports) {
  const { Instance } = WebAssembly;
  let exports;
  WebAssembly.Instance = function (module) {
    exports = new Instance(module).exports;
    return { exports: wrap(exports) };
  };
  const hitgrid = await import("hitgrid");
  WebAssembly.Instance = Instance;
  return { hitgrid, memory: exports.memory };
}

export const SQUARE = { width: 10, height: 10 };
