import { type Numbers, putFloats } from "./arrays.js";
import * as check from "./check.js";
import { failure, must } from "./error.js";
import { sizeof_hg_stats } from "./generated/header.js";
import { readStats } from "./generated/structs.js";
import type { Config, Stats } from "./generated/types.js";
import { c } from "./library.js";
import { getUint, scratch, uintsAt, withScratch } from "./memory.js";
import { Resource } from "./resource.js";

/** Finds overlapping boxes, for programs that keep their own arrays. */
export class BroadPhase {
  readonly #resource: Resource;

  constructor(config: Config = {}) {
    const { hg_broadphase_create: create, hg_broadphase_destroy: destroy } = c;
    this.#resource = new Resource("broad phase", config, create, destroy);
  }

  /** Takes minX, minY, maxX, maxY for each box. Returns a, b, a, b, ...: the indexes of each pair
   * that overlaps, with a < b, ascending by a and then b. */
  findPairs(boxes: Numbers): Uint32Array {
    return this.#search((pairsAt, countAt) => {
      const at = putFloats(boxes, 4, "boxes");
      return c.hg_broadphase_pairs(this.#resource.address, at, boxes.length / 4, pairsAt, countAt);
    });
  }

  /** The same between two arrays: a indexes `boxesA` and b indexes `boxesB`. */
  findPairsBetween(boxesA: Numbers, boxesB: Numbers): Uint32Array {
    return this.#search((pairsAt, countAt) => {
      const a = [putFloats(boxesA, 4, "boxesA"), boxesA.length / 4] as const;
      const b = [putFloats(boxesB, 4, "boxesB"), boxesB.length / 4] as const;
      return c.hg_broadphase_pairs_between(this.#resource.address, ...a, ...b, pairsAt, countAt);
    });
  }

  /** Allocates now what the library needs to search up to this many boxes and pairs. */
  reserve(boxes: number, pairs: number): void {
    const counts = [check.whole(boxes, "boxes"), check.whole(pairs, "pairs")] as const;
    this.#must(c.hg_broadphase_reserve(this.#resource.address, ...counts));
  }

  /** What the last search did. */
  stats(): Stats {
    return withScratch(() => {
      const at = scratch(sizeof_hg_stats);
      must(c.hg_broadphase_stats(this.#resource.address, at));
      return readStats(at);
    });
  }

  /** Gives its memory back now, ahead of the garbage collector. Later calls throw. */
  free(): void {
    this.#resource.free();
  }

  #search(call: (pairsAt: number, countAt: number) => number): Uint32Array {
    return withScratch(() => {
      const pairsAt = scratch(4);
      const countAt = scratch(4);
      this.#must(call(pairsAt, countAt));
      return uintsAt(getUint(pairsAt), 2 * getUint(countAt)).slice();
    });
  }

  #must(status: number): void {
    if (status < 0) throw failure(status, c.hg_broadphase_error(this.#resource.address));
  }
}

let shared: BroadPhase | undefined;

/** Takes minX, minY, maxX, maxY for each box. Returns a, b, a, b, ...: the indexes of each pair
 * that overlaps, with a < b, ascending by a and then b. */
export function findPairs(boxes: Numbers, config?: Config): Uint32Array {
  if (config === undefined) return (shared ??= new BroadPhase()).findPairs(boxes);
  const broadPhase = new BroadPhase(config);
  try {
    return broadPhase.findPairs(boxes);
  } finally {
    broadPhase.free();
  }
}
