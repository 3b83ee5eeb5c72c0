// Casts rays: one by one through Rapier, or many at the colliders that are near them.
import type { Collider } from '@dimforge/rapier3d-compat';
import type { SpnHit, SpnRay } from '../abi.js';
import type { Filter } from '../backend.js';
import { type Box, type Vec3, addScaled, boxAround, contains, distance, scale } from '../math.js';
import type { Parts } from './parts.js';
import { type Queries, nearer } from './queries.js';
import { type RayHit, RayTarget } from './ray-target.js';

/** All the colliders in a box. The simple ones come first, because a hit on one may save a call into Rapier. */
interface Area {
  box: Box;
  targets: RayTarget[];
}

const manyRays = 8;
/** Each ray is tried on each target, so they must be few. */
const mostTargets = 200;
/** An area reaches this far beyond its rays, in metres, so that it also serves those that follow. */
const spare = 0.5;

function hitOf({ origin, direction }: SpnRay, part: number, { timeOfImpact, normal }: RayHit): SpnHit {
  const point = addScaled(origin, direction, timeOfImpact);
  return { part, distance: timeOfImpact, point, normal: timeOfImpact > 0 ? normal : scale(direction, -1) };
}

function castAt(targets: readonly RayTarget[], rays: readonly SpnRay[], filter: Filter): (SpnHit | undefined)[] {
  const inTheWay = targets.filter((target) => rays.some((ray) => target.mayMeet(ray)));
  let accepted: ReturnType<Filter> | undefined;
  return rays.map((ray) => {
    let nearest: SpnHit | undefined;
    for (const target of inTheWay) {
      const hit = target.mayMeet(ray) && target.cast(ray, nearest?.distance ?? ray.length);
      if (hit && (accepted ??= filter(inTheWay.map(({ part }) => part))).has(target.part))
        nearest = nearer(nearest, hitOf(ray, target.part, hit));
    }
    return nearest;
  });
}

export class Rays {
  private area: Area | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly queries: Queries,
  ) {}

  cast(rays: readonly SpnRay[], filter: Filter, unchanged: boolean): (SpnHit | undefined)[] {
    const ends: Vec3[] = [];
    for (const ray of rays) ends.push(ray.origin, addScaled(ray.origin, ray.direction, ray.length));
    const box = boxAround(ends);
    if (!unchanged) this.area = undefined;
    if (this.area && contains(this.area.box, box)) return castAt(this.area.targets, rays, filter);
    if (rays.length >= manyRays && Number.isFinite(distance(box.min, box.max))) {
      this.area = this.survey(boxAround([box.min, box.max], spare), Math.min(2 * rays.length, mostTargets));
      if (this.area) return castAt(this.area.targets, rays, filter);
    }
    return this.castOneByOne(rays, this.queries.freshIn(box), filter);
  }

  /** Undefined if there are more than `most` colliders. */
  private survey(box: Box, most: number): Area | undefined {
    const near = this.queries.near(box, (parts) => new Set(parts));
    if (near.length > most) return undefined;
    const targets = near
      .map(({ collider, part }) => new RayTarget(this.parts, collider, part))
      .sort((a, b) => Number(a.kind === 'other') - Number(b.kind === 'other') || a.collider.handle - b.collider.handle);
    return { box, targets };
  }

  private castOneByOne(rays: readonly SpnRay[], fresh: readonly Collider[], filter: Filter): (SpnHit | undefined)[] {
    const { rapier, world, state } = this.parts;
    const hits = rays.map((given) => {
      const ray = new rapier.Ray(given.origin, given.direction);
      const found: SpnHit[] = [];
      const keep = (collider: Collider, hit: RayHit | null): void => {
        if (hit && this.queries.counts(collider)) found.push(hitOf(given, this.parts.partOf(collider), hit));
      };
      const met: (RayHit & { collider: Collider })[] = [];
      world.intersectionsWithRay(ray, given.length, true, (hit) => met.push(hit) > 0);
      for (const hit of met) if (!state.fresh.has(hit.collider.handle)) keep(hit.collider, hit);
      for (const collider of fresh) keep(collider, collider.castRayAndGetNormal(ray, given.length, true));
      return found;
    });
    const accepted = filter([...new Set(hits.flat().map((hit) => hit.part))]);
    return hits.map((found) => found.filter((hit) => accepted.has(hit.part)).reduce(nearer, undefined));
  }
}
