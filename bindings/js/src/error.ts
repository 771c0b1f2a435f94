import { StatusNames } from "./generated/structs.js";
import type { Status } from "./generated/types.js";
import { c } from "./library.js";
import { getText } from "./memory.js";

/** A call that the library refused. It changed nothing. */
export class HitgridError extends Error {
  override name = "HitgridError";

  /** The kind of fault. */
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** @internal */
export function failure(code: number, textAt = c.hg_status_text(code)): HitgridError {
  const text = getText(textAt).replace("HG_ZERO_LENGTH_CASTS", "zeroLengthCasts, or $& in C,");
  return new HitgridError(StatusNames[code], text);
}

/** Passes on a count or a verdict, and throws for a negative status. @internal */
export function must(result: number): number {
  if (result < 0) throw failure(result);
  return result;
}
