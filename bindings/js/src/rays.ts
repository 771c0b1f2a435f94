import { checkRecords, putStructs } from "./arrays.js";
import type { BodyTable } from "./body-table.js";
import * as check from "./check.js";
import { offsetof_hg_ray_x, sizeof_hg_ray } from "./generated/header.js";
import { writeRay } from "./generated/structs.js";
import type { Ray } from "./generated/types.js";
import { floatsAt, zeroedScratch } from "./memory.js";

/** Many rays: the objects, or more quickly x, y, dx, dy for each. */
export type Rays<User = unknown> = readonly Ray<User>[] | Float32Array;

const FLOATS_PER_RAY = 4;

/** Copies a batch of rays into scratch memory. @internal */
export function putRays<User>(rays: Rays<User>, bodies: BodyTable<User>) {
  if (!(rays instanceof Float32Array)) {
    if (!Array.isArray(rays)) throw check.wrong("an array of rays or a Float32Array", rays, "rays");
    const count = rays.length;
    const write = (at: number, ray: Ray<User>, name: string) => writeRay(at, ray, name, bodies);
    return { at: putStructs<Ray<User>>(rays, sizeof_hg_ray, write, "rays"), count };
  }
  checkRecords(rays, FLOATS_PER_RAY, "rays");
  const count = rays.length / FLOATS_PER_RAY;
  const at = zeroedScratch(count * sizeof_hg_ray);
  const [first, stride] = [offsetof_hg_ray_x / 4, sizeof_hg_ray / 4];
  const floats = floatsAt(at, count * stride);
  for (let ray = 0; ray < count; ray++)
    for (let i = 0; i < FLOATS_PER_RAY; i++)
      floats[ray * stride + first + i] = rays[ray * FLOATS_PER_RAY + i];
  return { at, count };
}
