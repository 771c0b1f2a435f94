import { BodyTable } from "./body-table.js";
import { failure } from "./error.js";
import { HG_WATCH_EVENTS } from "./generated/header.js";
import type { Config } from "./generated/types.js";
import { c } from "./library.js";
import { Resource } from "./resource.js";
import { Ticket } from "./ticket.js";
import { EventWatch, Watch } from "./watch.js";

/** What a world shares with its bodies and watches. Any of them keeps it from being collected. */
export class WorldState<User> extends Resource {
  readonly bodies = new BodyTable<User>(this);
  watches = new Map<number, Ticket<Watch<User>, User>>();

  constructor(config: Config) {
    super("world", config, c.hg_world_create, c.hg_world_destroy);
  }

  /** Checks the status of a change, for which the library words a fuller message. */
  changed(status: number): number {
    if (status < 0) throw failure(status, c.hg_world_error(this.address));
    return status;
  }

  added(handle: number): number {
    return handle || this.changed(c.hg_world_error_status(this.address));
  }

  adoptWatch(id: number, flags: number): Watch<User> {
    const Kind = flags & HG_WATCH_EVENTS ? EventWatch : Watch;
    const ticket = new Ticket<Watch<User>, User>(this, id, Kind);
    this.watches.set(id, ticket);
    return ticket.holder;
  }

  /** Makes every Body and Watch object stale. */
  forgetAll(): void {
    this.bodies.clear();
    for (const ticket of this.watches.values()) ticket.isCurrent = false;
    this.watches.clear();
  }

  copyFrom(other: WorldState<User>): void {
    this.changed(c.hg_world_copy(this.address, other.address));
    if (other === this) return;
    this.forgetAll();
    this.bodies.copyFrom(other.bodies);
    this.watches = new Map([...other.watches].map(([id, ticket]) => [id, ticket.twinIn(this)]));
  }

  override free(): void {
    super.free();
    this.forgetAll();
  }
}
