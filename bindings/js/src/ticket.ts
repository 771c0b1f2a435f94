import { HitgridError } from "./error.js";
import type { WorldState } from "./world-state.js";

/** Ties a Body or a Watch to its handle in one world.
 *
 * A copy into a world can undo an addition, and the library will then give the same handle to
 * something else. It can also undo a removal. So a ticket knows whether it is current, and
 * remembers its twins in other worlds, which brings the very same objects back at a rollback. */
export class Ticket<Holder, User> {
  readonly holder: Holder;
  isCurrent = true;
  #twins: WeakMap<WorldState<User>, Ticket<Holder, User>> | undefined;

  constructor(
    readonly state: WorldState<User>,
    readonly id: number,
    readonly Kind: new (ticket: Ticket<Holder, User>) => Holder,
  ) {
    this.holder = new Kind(this);
  }

  /** The world's address, for a call about this handle. */
  get world(): number {
    const address = this.state.address;
    if (!this.isCurrent) throw new HitgridError("stale", "it is no longer in its world");
    return address;
  }

  twinIn(state: WorldState<User>): Ticket<Holder, User> {
    this.#twins ??= new WeakMap([[this.state, this]]);
    let twin = this.#twins.get(state);
    if (!twin) {
      twin = new Ticket(state, this.id, this.Kind);
      twin.#twins = this.#twins;
      this.#twins.set(state, twin);
    }
    twin.isCurrent = true;
    return twin;
  }
}
