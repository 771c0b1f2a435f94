import { Body } from "./body.js";
import * as check from "./check.js";
import { HitgridError, must } from "./error.js";
import { c } from "./library.js";
import { getEach, getLong, scratch, setUint, uintsAt } from "./memory.js";
import { Ticket } from "./ticket.js";
import type { WorldState } from "./world-state.js";

export type BodyTicket<User> = Ticket<Body<User>, User>;

// Handles are below 2^31, so the library treats this as it does any stale one.
const NO_SUCH_BODY = 0xffffffff;

/** A world's Body objects. A body's user value in the library is its place here, so an object is
 * found for exactly as long as the library can name it. Place 0 stays empty. */
export class BodyTable<User> {
  #tickets: (BodyTicket<User> | undefined)[] = [undefined];
  #vacantPlaces: number[] = [];
  #removedPlaces: number[] = [];

  constructor(readonly state: WorldState<User>) {}

  /** No fewer than the bodies in the world. */
  get size(): number {
    return this.#tickets.length;
  }

  /** Makes the object for a body that the library has just added. */
  adopt(id: number, Kind: BodyTicket<User>["Kind"], user: User | undefined): Body<User> {
    const place = this.#vacantPlaces.pop() ?? this.#tickets.length;
    const ticket = new Ticket(this.state, id, Kind);
    c.hg_body_set_user(this.state.address, id, BigInt(place));
    this.#tickets[place] = ticket;
    ticket.holder.user = user as User;
    return ticket.holder;
  }

  find(id: number): Body<User> | null {
    return this.#tickets[this.#placeOf(id)]?.holder ?? null;
  }

  /** The `user` of each of `count` handles in the library's memory. */
  usersOf(idsAt: number, count: number): (User | undefined)[] {
    const placesAt = scratch(8 * count);
    must(c.hg_body_get_users(this.state.address, idsAt, placesAt, count));
    return getEach(placesAt, count, 8, (at) => this.#tickets[getLong(at)]?.holder.user);
  }

  idOf(body: unknown, name: string, field?: string): number {
    const ticket = Body.ticketOf(body);
    if (!ticket) throw check.wrong("a Body", body, name, field);
    if (ticket.state !== this.state)
      throw new HitgridError("stale", `${field ?? name} is from another world`);
    return ticket.isCurrent ? ticket.id : NO_SUCH_BODY;
  }

  /** Copies a batch of bodies into scratch memory, as handles. */
  putIds(bodies: Uint32Array | readonly Body<User>[]): number {
    if (!(bodies instanceof Uint32Array) && !Array.isArray(bodies))
      throw check.wrong("an array of bodies or a Uint32Array of their ids", bodies, "bodies");
    const count = bodies.length;
    const at = scratch(4 * count);
    if (bodies instanceof Uint32Array) uintsAt(at, count).set(bodies);
    else for (let i = 0; i < count; i++) setUint(at + 4 * i, this.idOf(bodies[i], "each body"));
    return at;
  }

  noteRemoval(id: number): void {
    if (id) this.#removedPlaces.push(this.#placeOf(id));
  }

  /** Lets go of the removed bodies that no watch can name any more. */
  forgetUnnamed(): void {
    if (this.#removedPlaces.length === 0) return;
    this.#removedPlaces = this.#removedPlaces.filter((place) => {
      const ticket = this.#tickets[place];
      if (!ticket) return false;
      if (this.#placeOf(ticket.id) === place) return true;
      ticket.isCurrent = false;
      this.#tickets[place] = undefined;
      this.#vacantPlaces.push(place);
      return false;
    });
  }

  copyFrom(other: BodyTable<User>): void {
    for (const ticket of this.#tickets) if (ticket) ticket.isCurrent = false;
    this.#tickets = other.#tickets.map((ticket) => {
      if (!ticket) return undefined;
      const twin = ticket.twinIn(this.state);
      twin.holder.user = ticket.holder.user;
      return twin;
    });
    this.#vacantPlaces = other.#vacantPlaces.slice();
    this.#removedPlaces = other.#removedPlaces.slice();
  }

  clear(): void {
    this.#tickets = [];
  }

  #placeOf(id: number): number {
    return Number(c.hg_body_user(this.state.address, id));
  }
}
