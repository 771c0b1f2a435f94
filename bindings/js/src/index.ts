import { MethodCodes } from "./generated/structs.js";
import type { Method } from "./generated/types.js";
import { c } from "./library.js";
import { getText } from "./memory.js";

export { Body, TileMap } from "./body.js";
export { BroadPhase, findPairs } from "./broad-phase.js";
export { HitgridError } from "./error.js";
export { cast, collide, distance, overlap, shapeBounds, splitOutline } from "./shapes.js";
export { Watch } from "./watch.js";
export { World } from "./world.js";

export type { Numbers } from "./arrays.js";
export type {
  Aabb,
  BodyDef,
  BodyResponse,
  Capacity,
  Config,
  Contact,
  Filter,
  Gap,
  Hit,
  Line,
  LineKind,
  Method,
  MoveResponse,
  MoveRules,
  PlatformOptions,
  Pose,
  Ray,
  Separation,
  Shape,
  ShapeKind,
  Span,
  Stats,
  Status,
  TileKind,
  TileMapDef,
  TileType,
  WatchOptions,
} from "./generated/types.js";
export type { MoveHit, MoveOptions, MoveResult } from "./mover.js";
export type { Rays } from "./rays.js";
export type { ShapeHit, TestOptions } from "./shapes.js";
export type { Pair } from "./watch.js";
export type { Bodies, NearestOptions } from "./world.js";

/** The library's version, such as "0.1.0". */
export const version: string = getText(c.hg_version());

/** The ways to search for pairs. The first is the default; the rest are there to compare. */
export const methods: readonly Method[] = Object.freeze(
  Object.values(MethodCodes).map((code) => getText(c.hg_method_name(code)) as Method),
);
