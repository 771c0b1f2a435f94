import type { BodyTicket } from "./body-table.js";
import type { Body } from "./body.js";
import { must } from "./error.js";
import * as header from "./generated/header.js";
import { putAabb, putFilter, readAabb } from "./generated/structs.js";
import { c } from "./library.js";
import { getEach, getFloat, getUint, scratch, setUint } from "./memory.js";

// A body touches what is within some steps of a float, each 2^-23 of its coordinates. This is 128.
const TOUCHING_SHARE = 2 ** -16;
const USUAL_BODIES = 64;

/** How far a move can take a body. No slide or bounce gains speed. */
function reachOf(moveAt: number, sides: number): number {
  const length = (offset: number) => Math.abs(getFloat(moveAt + offset));
  const travel = length(header.offsetof_hg_move_dx) + length(header.offsetof_hg_move_dy);
  const pushesOut = getUint(moveAt + header.offsetof_hg_move_flags) & header.HG_MOVE_PUSH_OUT;
  return (
    travel +
    length(header.offsetof_hg_move_snap) +
    length(header.offsetof_hg_move_step_height) +
    length(header.offsetof_hg_move_corner_nudge) +
    (pushesOut ? sides + travel : 0)
  );
}

/** Every body that could bear on a move, whatever its layer. @internal */
export function bodiesInReach<User>(ticket: BodyTicket<User>, moveAt: number): Body<User>[] {
  const { state, world, id, holder } = ticket;
  const boundsAt = scratch(header.sizeof_hg_aabb);
  must(c.hg_body_get_bounds(world, id, boundsAt));
  const { minX, minY, maxX, maxY } = readAabb(boundsAt);
  let reach = reachOf(moveAt, maxX - minX + (maxY - minY));
  // The move itself will refuse such numbers, and name them.
  if (!(reach <= header.HG_MAX_COORDINATE ** 2)) return [];
  reach += TOUCHING_SHARE * (reach + Math.max(-minX, -minY, maxX, maxY));
  const box = { minX: minX - reach, minY: minY - reach, maxX: maxX + reach, maxY: maxY + reach };
  const boxAt = putAabb(box, "the reach");
  const filterAt = putFilter({ group: holder.group }, "filter", state.bodies);
  setUint(
    filterAt + header.offsetof_hg_filter_ignore,
    getUint(moveAt + header.offsetof_hg_move_ignore),
  );

  for (let room = USUAL_BODIES; ;) {
    const at = scratch(4 * room);
    const count = must(c.hg_query_aabb(world, boxAt, filterAt, at, room));
    if (count <= room)
      return getEach(at, count, 4, getUint)
        .filter((other) => other !== id)
        .map((other) => state.bodies.find(other) as Body<User>);
    room = count;
  }
}
