// Copies users' arrays into scratch memory.
import * as check from "./check.js";
import * as memory from "./memory.js";

/** An array of numbers, typed or plain. */
export type Numbers =
  | readonly number[]
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array;

function checkNumbers(values: Numbers, name: string): void {
  if (ArrayBuffer.isView(values) && "length" in values) return;
  if (!Array.isArray(values)) throw check.wrong("an array of numbers", values, name);
  const stray = values.findIndex((value) => typeof value !== "number");
  if (stray >= 0) throw check.wrong("a number", values[stray], `${name}[${stray}]`);
}

/** @internal */
export function checkLength(values: { length: number }, length: number, name: string): void {
  if (values.length !== length)
    throw new TypeError(`${name} must hold ${length} numbers, not ${values.length}`);
}

/** @internal */
export function checkRecords(values: Numbers, width: number, name: string): void {
  if (values.length % width !== 0)
    throw new TypeError(`${name} must hold a multiple of ${width} numbers, not ${values.length}`);
}

/** @internal */
export function setFloats(at: number, length: number, values: Numbers, name: string): void {
  checkNumbers(values, name);
  checkLength(values, length, name);
  for (let i = 0; i < length; i++) memory.setFloat(at + 4 * i, values[i]);
}

/** Copies records of `width` numbers each. @internal */
export function putFloats(values: Numbers, width: number, name: string): number {
  checkNumbers(values, name);
  checkRecords(values, width, name);
  const at = memory.scratch(4 * values.length);
  memory.floatsAt(at, values.length).set(values);
  return at;
}

/** @internal */
export function putShorts(values: Numbers, name: string): number {
  checkNumbers(values, name);
  const stray = values.findIndex((value) => (value & 0xffff) !== value);
  if (stray >= 0)
    throw check.wrong("a whole number from 0 to 65535", values[stray], `${name}[${stray}]`);
  const at = memory.scratch(2 * values.length);
  memory.shortsAt(at, values.length).set(values);
  return at;
}

/** @internal */
export function putStructs<T>(
  values: readonly T[],
  size: number,
  write: (at: number, value: T, name: string) => void,
  name: string,
): number {
  check.list(values, name);
  const count = values.length;
  const at = memory.zeroedScratch(count * size);
  for (let i = 0; i < count; i++) write(at + i * size, values[i], `${name}[${i}]`);
  return at;
}
