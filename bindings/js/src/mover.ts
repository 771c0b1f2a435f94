import type { BodyTicket } from "./body-table.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import { must } from "./error.js";
import * as header from "./generated/header.js";
import {
  putMoveOptions,
  putPlatformOptions,
  readHit,
  readMoveEnd,
  readPose,
  readStats,
} from "./generated/structs.js";
import type { Hit, MoveEnd, MoveOptions, PlatformOptions } from "./generated/types.js";
import { c } from "./library.js";
import { getEach, getUint, scratch, setFloat, setUint } from "./memory.js";

/** How a move ended. */
export interface MoveResult<User = unknown> extends MoveEnd<User> {
  /** What was hit or crossed, in order. */
  hits: Hit<User>[];
}

const USUAL_HITS = 64;

/** @internal */
export function move<User>(
  ticket: BodyTicket<User>,
  dx: number,
  dy: number,
  options: MoveOptions<User>,
): MoveResult<User> {
  const moveAt = putMoveOptions(options, "options", ticket.state.bodies);
  setFloat(moveAt + header.offsetof_hg_move_dx, check.number(dx, "dx"));
  setFloat(moveAt + header.offsetof_hg_move_dy, check.number(dy, "dy"));
  const isDryRun = getUint(moveAt + header.offsetof_hg_move_flags) & header.HG_MOVE_DRY_RUN;
  const { state, world, id } = ticket;
  const startAt = scratch(header.sizeof_hg_pose);
  const resultAt = scratch(header.sizeof_hg_move_result);
  must(c.hg_body_get_pose(world, id, startAt));

  for (let capacity = USUAL_HITS; ;) {
    const hitsAt = scratch(capacity * header.sizeof_hg_hit);
    setUint(moveAt + header.offsetof_hg_move_hits, hitsAt);
    setUint(moveAt + header.offsetof_hg_move_hit_capacity, capacity);
    const status = c.hg_body_move(world, id, moveAt, resultAt);
    if (isDryRun) must(status);
    else state.changed(status);

    const count = getUint(resultAt + header.offsetof_hg_move_result_hit_count);
    if (count <= capacity) {
      const hits = getEach(hitsAt, count, header.sizeof_hg_hit, (at) => readHit(at, state.bodies));
      return Object.assign(readMoveEnd(resultAt, state.bodies), { hits });
    }
    // Go back, and make the same move with room for every hit.
    const start = readPose(startAt);
    if (!isDryRun) state.changed(c.hg_body_set_position(world, id, start.x, start.y));
    capacity = count;
  }
}

/** @internal */
export function movePlatform<User>(
  ticket: BodyTicket<User>,
  dx: number,
  dy: number,
  options: PlatformOptions,
): Body<User>[] {
  const moveAt = putPlatformOptions(options, "options");
  setFloat(moveAt + header.offsetof_hg_platform_move_dx, check.number(dx, "dx"));
  setFloat(moveAt + header.offsetof_hg_platform_move_dy, check.number(dy, "dy"));
  const { state, world, id } = ticket;
  // The move cannot be made again, so there is room for every body.
  const statsAt = scratch(header.sizeof_hg_stats);
  must(c.hg_world_stats(world, statsAt));
  const room = readStats(statsAt).count;
  const crushedAt = scratch(4 * room);
  const count = state.changed(c.hg_body_move_platform(world, id, moveAt, crushedAt, room));
  return getEach(crushedAt, count, 4, (at) => state.bodies.find(getUint(at)) as Body<User>);
}
