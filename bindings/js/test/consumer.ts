// A user's program, for the type checker. Each @ts-expect-error is a mistake that it must catch.
import { type Body, collide, findPairs, HitgridError, type Hit, World } from "hitgrid";

interface Sprite {
  name: string;
}

const pairs: Uint32Array = findPairs(new Float32Array([0, 0, 2, 2, 1, 1, 3, 3]));
const world = new World<Sprite>({ method: "grid" });
const watch = world.addWatch(1, 1, { contacts: true });
const hero: Body<Sprite> = world.addBody({
  shape: { width: 8, height: 8 },
  user: { name: "hero" },
});
const hit: Hit<Sprite> | null = world.castRay(-9, 0, 20, 0, { ignore: hero });

export const results: (string | number | boolean | undefined)[] = [
  pairs.length,
  hit?.body.user.name,
  world.castRaySpans(0, 0, 9, 0)[0].exit.body.user.name,
  world.castRayMany([{ x: 0, y: 0, dx: 9, dy: 0, ignore: hero }])[0]?.body.user.name,
  world.getUsers(watch.pairIds())[0]?.name,
  hero.move(1, 0, { filter: (other) => (other.user.name ? "cross" : undefined) }).hits[0]?.response,
  world.moveBodies([hero], [1, 0], { responses: [{ body: hero, response: "stop" }] })[0].x,
  hero.move(1, 0, { up: [0, -1] }).ground?.user.name,
  ...watch.pairs().map(({ a, contact }) => `${a.user.name} ${contact?.depth}`),
  collide({ kind: "circle", radius: 1 }, {}, hero.shape, { x: 1 })?.normalX,
];

export const wasCrushed = (error: unknown) =>
  error instanceof HitgridError && error.status === "crushed";

// @ts-expect-error A misspelled field.
world.addBody({ shape: { widht: 8 } });
// @ts-expect-error No such kind.
world.addBody({ shape: { kind: "sphere" } });
// @ts-expect-error A user value of another type.
world.addBody({ user: 7 });
// @ts-expect-error A ray may miss.
results.push(world.castRay(0, 0, 1, 1).t);
// @ts-expect-error So may one of a batch.
results.push(world.castRayMany(new Float32Array(4))[0].t);
// @ts-expect-error Only a move's hits have a response.
results.push(hit?.response);
// @ts-expect-error The shape is a frozen copy.
hero.shape.width = 9;
