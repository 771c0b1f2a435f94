import { checkLength, putFloats, type Numbers } from "./arrays.js";
import type { BodyTicket } from "./body-table.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import { must } from "./error.js";
import * as header from "./generated/header.js";
import {
  MoveResponseCodes,
  MoveResponseNames,
  putMoveRules,
  putPlatformOptions,
  readHit,
  readMoveEnd,
  readPose,
  readStats,
} from "./generated/structs.js";
import type { Hit, MoveEnd, MoveResponse, MoveRules, PlatformOptions } from "./generated/types.js";
import { c } from "./library.js";
import { copy, getEach, getFloat, getUint, scratch, setFloat, setUint, uintsAt } from "./memory.js";
import { bodiesInReach } from "./reach.js";
import type { WorldState } from "./world-state.js";
import type { Bodies } from "./world.js";

/** What a move does on meeting each layer or body. */
export interface MoveOptions<User = unknown> extends MoveRules<User> {
  /** Asked before the move, once for each body within its reach, on any layer. An answer overrides
   * the masks, but not `responses`; undefined leaves the body to them. */
  filter?(other: Body<User>, mover: Body<User>): MoveResponse | undefined;
}

/** What a move met. */
export interface MoveHit<User = unknown> extends Hit<User> {
  /** The moving body's position at the hit. */
  moverX: number;
  moverY: number;
  /** The response that applied. */
  response: MoveResponse;
}

/** How a move ended. */
export interface MoveResult<User = unknown> extends MoveEnd<User> {
  /** What was hit or crossed, in order. */
  hits: MoveHit<User>[];
}

const USUAL_HITS = 64;
const USUAL_HITS_IN_A_BATCH = 4;

const hitCountOf = (resultAt: number) =>
  getUint(resultAt + header.offsetof_hg_move_result_hit_count);

function setHits(moveAt: number, hitsAt: number, capacity: number): void {
  setUint(moveAt + header.offsetof_hg_move_hits, hitsAt);
  setUint(moveAt + header.offsetof_hg_move_hit_capacity, capacity);
}

function readResult<User>(state: WorldState<User>, moveAt: number, resultAt: number) {
  const hitsAt = getUint(moveAt + header.offsetof_hg_move_hits);
  const hits = getEach(hitsAt, hitCountOf(resultAt), header.sizeof_hg_hit, (at) =>
    Object.assign(readHit(at, state.bodies), {
      moverX: getFloat(at + header.offsetof_hg_hit_mover_x),
      moverY: getFloat(at + header.offsetof_hg_hit_mover_y),
      response: MoveResponseNames[getUint(at + header.offsetof_hg_hit_response)],
    }),
  );
  return Object.assign(readMoveEnd(resultAt, state.bodies), { hits });
}

/** Adds a filter's answers to a move's responses, where a body's first entry counts. */
function askFilter<User>(
  ticket: BodyTicket<User>,
  moveAt: number,
  filter: NonNullable<MoveOptions<User>["filter"]>,
): void {
  const countAt = moveAt + header.offsetof_hg_move_response_count;
  const listAt = moveAt + header.offsetof_hg_move_responses;
  const entries = getEach(getUint(listAt), 2 * getUint(countAt), 4, getUint);
  for (const other of bodiesInReach(ticket, moveAt)) {
    const answer = other.exists ? filter(other, ticket.holder) : undefined;
    if (answer !== undefined)
      entries.push(other.id, check.choice(MoveResponseCodes, answer, "the filter's answer"));
  }
  const at = scratch(4 * entries.length);
  uintsAt(at, entries.length).set(entries);
  setUint(listAt, at);
  setUint(countAt, entries.length / 2);
}

function putMove<User>(
  ticket: BodyTicket<User>,
  dx: number,
  dy: number,
  options: MoveOptions<User>,
): number {
  check.object(options, "options");
  if ("filter" in options) {
    const { filter, ...rules } = options;
    if (filter !== undefined && typeof filter !== "function")
      throw check.wrong("a function", filter, "options.filter");
    const at = putMove(ticket, dx, dy, rules);
    if (filter) askFilter(ticket, at, filter);
    return at;
  }
  const at = putMoveRules(options, "options", ticket.state.bodies);
  setFloat(at + header.offsetof_hg_move_dx, check.number(dx, "dx"));
  setFloat(at + header.offsetof_hg_move_dy, check.number(dy, "dy"));
  return at;
}

/** @internal */
export function move<User>(
  ticket: BodyTicket<User>,
  dx: number,
  dy: number,
  options: MoveOptions<User>,
): MoveResult<User> {
  const moveAt = putMove(ticket, dx, dy, options);
  const isDryRun = getUint(moveAt + header.offsetof_hg_move_flags) & header.HG_MOVE_DRY_RUN;
  const { state, world, id } = ticket;
  const startAt = scratch(header.sizeof_hg_pose);
  const resultAt = scratch(header.sizeof_hg_move_result);
  must(c.hg_body_get_pose(world, id, startAt));

  for (let capacity = USUAL_HITS; ; capacity = hitCountOf(resultAt)) {
    setHits(moveAt, scratch(capacity * header.sizeof_hg_hit), capacity);
    const status = c.hg_body_move(world, id, moveAt, resultAt);
    if (isDryRun) must(status);
    else state.changed(status);
    if (hitCountOf(resultAt) <= capacity) return readResult(state, moveAt, resultAt);

    // Go back, and make the same move with room for every hit.
    const start = readPose(startAt);
    if (!isDryRun) state.changed(c.hg_body_set_position(world, id, start.x, start.y));
  }
}

/** @internal */
export function moveMany<User>(
  state: WorldState<User>,
  bodies: Bodies<User>,
  ways: Numbers,
  options: MoveRules<User>,
): MoveResult<User>[] {
  const idsAt = state.bodies.putIds(bodies);
  const count = bodies.length;
  const waysAt = putFloats(ways, 2, "ways");
  checkLength(ways, 2 * count, "ways");
  const rulesAt = putMoveRules(options, "options", state.bodies);
  const [movesAt, startsAt] = [scratch(count * header.sizeof_hg_move), scratch(8 * count)];
  const resultsAt = scratch(count * header.sizeof_hg_move_result);
  const moveAt = (i: number) => movesAt + i * header.sizeof_hg_move;
  const resultAt = (i: number) => resultsAt + i * header.sizeof_hg_move_result;
  for (let i = 0; i < count; i++) {
    copy(moveAt(i), rulesAt, header.sizeof_hg_move);
    copy(moveAt(i) + header.offsetof_hg_move_dx, waysAt + 8 * i, 8);
  }
  const world = state.address;
  must(c.hg_body_get_positions(world, idsAt, startsAt, 0, count));

  for (let rooms = Array<number>(count).fill(USUAL_HITS_IN_A_BATCH); ;) {
    let hitsAt = scratch(rooms.reduce((sum, room) => sum + room, 0) * header.sizeof_hg_hit);
    for (let i = 0; i < count; hitsAt += rooms[i++] * header.sizeof_hg_hit)
      setHits(moveAt(i), hitsAt, rooms[i]);
    state.changed(c.hg_body_move_many(world, idsAt, movesAt, resultsAt, count));
    if (rooms.every((room, i) => hitCountOf(resultAt(i)) <= room))
      return rooms.map((_, i) => readResult(state, moveAt(i), resultAt(i)));

    // Go back, and make the same moves with room for every hit.
    rooms = rooms.map((_, i) => hitCountOf(resultAt(i)));
    state.changed(c.hg_body_set_positions(world, idsAt, startsAt, 0, count));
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
