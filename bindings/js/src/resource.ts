import { failure, HitgridError, must } from "./error.js";
import { HG_ERROR_MEMORY } from "./generated/header.js";
import { putConfig } from "./generated/structs.js";
import type { Config } from "./generated/types.js";
import { c } from "./library.js";
import { withScratch } from "./memory.js";

// Not a closure made in the constructor, which would keep the resource alive.
const forgotten = new FinalizationRegistry<[(address: number) => void, number]>(
  ([destroy, address]) => destroy(address),
);

/** A world or a broad phase in the library's memory, freed by hand or by the garbage collector. */
export class Resource {
  #address: number;
  readonly #noun: string;
  readonly #destroy: (address: number) => void;

  constructor(
    noun: string,
    config: Config,
    create: (configAt: number) => number,
    destroy: (address: number) => void,
  ) {
    this.#noun = noun;
    this.#destroy = destroy;
    this.#address = withScratch(() => {
      const configAt = putConfig(config, "config");
      must(c.hg_config_check(configAt));
      return create(configAt);
    });
    if (!this.#address) throw failure(HG_ERROR_MEMORY);
    forgotten.register(this, [destroy, this.#address], this);
  }

  get isFreed(): boolean {
    return !this.#address;
  }

  checkNotFreed(): void {
    if (this.isFreed) throw new HitgridError("stale", `the ${this.#noun} was freed`);
  }

  get address(): number {
    this.checkNotFreed();
    return this.#address;
  }

  free(): void {
    forgotten.unregister(this);
    this.#destroy(this.#address);
    this.#address = 0;
  }
}
