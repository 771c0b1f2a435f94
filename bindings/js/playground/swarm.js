import { World } from "hitgrid";

const AREA_PER_BOX = 3600;
const SMALLEST = 10;
const LARGEST = 20;
const ARMS = 3;
const TWIST = 5;
const TURN_PER_FRAME = 0.002;
const WOBBLE = 40;

const random = (/** @type {number} */ low, /** @type {number} */ high) =>
  low + Math.random() * (high - low);

/** A box's place on an arm of the spiral, and its own small circle about that place. */
function randomOrbit() {
  const radius = 0.47 * Math.random() ** 0.6;
  const arm = Math.floor(random(0, ARMS)) + random(-0.7, 0.7) * Math.random() ** 1.5;
  const angle = (2 * Math.PI * arm) / ARMS - 2 * TWIST * radius;
  return { radius, angle, phase: random(0, 2 * Math.PI), spin: random(-0.04, 0.04) };
}

/** Boxes in a turning spiral, in a field that grows with their number. */
export class Swarm {
  /** Each body's user value is its index in the arrays. @type {World<number>} */
  world = new World();
  watch = this.world.addWatch(1, 1);

  /** @param {number} count @param {number} aspect The field's width over its height. */
  constructor(count, aspect) {
    this.height = Math.sqrt((count * AREA_PER_BOX) / aspect);
    this.width = this.height * aspect;
    this.frame = 0;
    this.orbits = Array.from({ length: count }, randomOrbit);
    this.sizes = Float32Array.from(this.orbits, () => random(SMALLEST, LARGEST));
    this.xy = new Float32Array(2 * count);
    this.touching = new Uint8Array(count);
    const defs = Array.from(this.sizes, (size, user) => ({
      shape: { width: size, height: size },
      user,
    }));
    this.ids = Uint32Array.from(this.world.addBodies(defs), (body) => body.id);
    this.advance();
  }

  advance() {
    const { xy, width, height } = this;
    const frame = this.frame++;
    this.orbits.forEach(({ radius, angle, phase, spin }, i) => {
      const turned = angle + frame * TURN_PER_FRAME;
      const spun = phase + frame * spin;
      xy[2 * i] = width * (0.5 + radius * Math.cos(turned)) + WOBBLE * Math.cos(spun);
      xy[2 * i + 1] = height * (0.5 + radius * Math.sin(turned)) + WOBBLE * Math.sin(spun);
    });
  }

  /** Finds which boxes touch. Returns the milliseconds that the library took. */
  step() {
    const start = performance.now();
    this.world.setPositions(this.ids, this.xy);
    this.world.step();
    const pairIds = this.watch.pairIds();
    const elapsed = performance.now() - start;

    this.touching.fill(0);
    for (const id of pairIds) {
      const body = this.world.getBody(id);
      if (body) this.touching[body.user] = 1;
    }
    return elapsed;
  }
}
