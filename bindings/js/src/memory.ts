// The library's memory. Any call may make it grow, which detaches every view of it, so views stay
// within one statement and users get only copies.
import { HG_ERROR_MEMORY } from "./generated/header.js";
import { failure } from "./error.js";
import { c } from "./library.js";

// The linker's limit, which keeps every address a positive 32-bit number.
const MAX_BYTES = 2 ** 31;
const ARENA_BYTES = 64 * 1024;
const ALIGNMENT = 16;

let bytes = new Uint8Array(c.memory.buffer);
let view = new DataView(c.memory.buffer);

function currentView(): DataView {
  if (bytes.length === 0) {
    bytes = new Uint8Array(c.memory.buffer);
    view = new DataView(c.memory.buffer);
  }
  return view;
}

export const getFloat = (at: number) => currentView().getFloat32(at, true);
export const getInt = (at: number) => currentView().getInt32(at, true);
export const getUint = (at: number) => currentView().getUint32(at, true);
export const getLong = (at: number) => Number(currentView().getBigUint64(at, true));
export const setFloat = (at: number, value: number) => currentView().setFloat32(at, value, true);
export const setUint = (at: number, value: number) => currentView().setUint32(at, value, true);

export const bytesAt = (at: number, count: number) => new Uint8Array(c.memory.buffer, at, count);
export const floatsAt = (at: number, count: number) => new Float32Array(c.memory.buffer, at, count);
export const uintsAt = (at: number, count: number) => new Uint32Array(c.memory.buffer, at, count);
export const shortsAt = (at: number, count: number) => new Uint16Array(c.memory.buffer, at, count);

export function copy(to: number, from: number, size: number): void {
  currentView();
  bytes.copyWithin(to, from, from + size);
}

/** Reads each of `count` records of `size` bytes. */
export function getEach<T>(at: number, count: number, size: number, read: (at: number) => T): T[] {
  const items = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * size));
  return items;
}

export const getFloats = (at: number, count: number) => getEach(at, count, 4, getFloat);

export function getText(at: number): string {
  const rest = new Uint8Array(c.memory.buffer, at);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

const arenaStart = c.malloc(ARENA_BYTES);
let arenaUsed = 0;
const largeBlocks: number[] = [];

/** Runs `work`, then takes back its scratch memory. It nests, since a getter on a user's options
 * may call the library too. */
export function withScratch<T>(work: () => T): T {
  const usedBefore = arenaUsed;
  const blocksBefore = largeBlocks.length;
  try {
    return work();
  } finally {
    arenaUsed = usedBefore;
    while (largeBlocks.length > blocksBefore) c.free(largeBlocks.pop() as number);
  }
}

/** Memory that lasts until the innermost withScratch returns. */
export function scratch(size: number): number {
  if (size <= ARENA_BYTES - arenaUsed) {
    const at = arenaStart + arenaUsed;
    arenaUsed += (size + ALIGNMENT - 1) & -ALIGNMENT;
    return at;
  }
  const at = size < MAX_BYTES ? c.malloc(size) : 0;
  if (!at) throw failure(HG_ERROR_MEMORY);
  largeBlocks.push(at);
  return at;
}

export function zeroedScratch(size: number): number {
  const at = scratch(size);
  const words = currentView();
  for (let offset = 0; offset < size; offset += 4) words.setUint32(at + offset, 0);
  return at;
}
