// A world as bytes, and the objects for what a load brings.
import * as check from "./check.js";
import { must } from "./error.js";
import * as header from "./generated/header.js";
import { c } from "./library.js";
import { bytesAt, getEach, getLong, getUint, scratch } from "./memory.js";
import type { WorldState } from "./world-state.js";

/** @internal */
export function save<User>(state: WorldState<User>): Uint8Array {
  state.bodies.shareUsers();
  const sizeAt = scratch(4);
  c.hg_world_save(state.address, 0, 0, sizeAt);
  const size = getUint(sizeAt);
  const at = scratch(size);
  must(c.hg_world_save(state.address, at, size, sizeAt));
  return bytesAt(at, size).slice();
}

function adoptBodies<User>(state: WorldState<User>): void {
  const count = must(c.hg_world_bodies(state.address, 0, 0, 0));
  const [idsAt, usersAt] = [scratch(4 * count), scratch(8 * count)];
  c.hg_world_bodies(state.address, 0, idsAt, count);
  c.hg_body_get_users(state.address, idsAt, usersAt, count);
  for (let i = 0; i < count; i++)
    state.bodies.adoptSaved(getUint(idsAt + 4 * i), getLong(usersAt + 8 * i));
}

/** Those that are removed, and that a watch still names. */
function adoptRemovedBodies<User>(state: WorldState<User>, watch: number): void {
  const countAt = scratch(4);
  for (const list of [c.hg_watch_pairs, c.hg_watch_exited]) {
    const at = list(state.address, watch, countAt);
    for (const id of getEach(at, 2 * getUint(countAt), 4, getUint))
      if (!state.bodies.find(id))
        state.bodies.adoptSaved(id, Number(BigInt.asUintN(64, c.hg_body_user(state.address, id))));
  }
}

/** @internal */
export function listWatches<User>(state: WorldState<User>): { id: number; flags: number }[] {
  const size = header.sizeof_hg_watch_info;
  const listAt = scratch(header.HG_MAX_WATCHES * size);
  const count = must(c.hg_world_watches(state.address, listAt, header.HG_MAX_WATCHES));
  return getEach(listAt, count, size, (at) => ({
    id: getUint(at + header.offsetof_hg_watch_info_watch),
    flags: getUint(at + header.offsetof_hg_watch_info_flags),
  }));
}

/** @internal */
export function load<User>(state: WorldState<User>, given: Uint8Array | ArrayBuffer): void {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!(bytes instanceof Uint8Array))
    throw check.wrong("a Uint8Array or an ArrayBuffer", given, "bytes");
  const at = scratch(bytes.length);
  bytesAt(at, bytes.length).set(bytes);
  state.changed(c.hg_world_load(state.address, at, bytes.length));
  state.forgetAll();
  adoptBodies(state);
  for (const { id, flags } of listWatches(state)) {
    state.adoptWatch(id, flags);
    adoptRemovedBodies(state, id);
  }
}
