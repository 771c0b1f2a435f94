import { BodyTable } from "./body-table.js";
import { failure } from "./error.js";
import type { Config } from "./generated/types.js";
import { c } from "./library.js";
import { Resource } from "./resource.js";
import type { Ticket } from "./ticket.js";
import type { Watch } from "./watch.js";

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

  copyFrom(other: WorldState<User>): void {
    this.changed(c.hg_world_copy(this.address, other.address));
    if (other === this) return;
    this.bodies.copyFrom(other.bodies);
    for (const ticket of this.watches.values()) ticket.isCurrent = false;
    this.watches = new Map([...other.watches].map(([id, ticket]) => [id, ticket.twinIn(this)]));
  }

  override free(): void {
    super.free();
    this.bodies.clear();
    this.watches.clear();
  }
}
