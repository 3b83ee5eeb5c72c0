// One shape against one collider. Rapier's own answers need care where the two touch.
import type { Collider, Shape } from '@dimforge/rapier3d-compat';
import { type Pose, type Vec3, add, addScaled, dot, rotate, transform, vec, zero } from '../math.js';
import { poseOf } from './parts.js';
import { forQueries } from './shapes.js';

/** On the collider, with the normal out of it. */
export interface Touch {
  distance: number;
  point: Vec3;
  normal: Vec3;
}

/** Nearer than this, two shapes touch, in metres. */
export const touching = 0.002;
/** A move that goes into a surface by less than this share of its length slides along it. */
const grazing = 0.01;
/** At about no distance, one normal in five is wrong. It is asked for again from a little way off. */
const doubtful = 2e-4;
const nudges = [zero, vec(0.0013, 0.0017, 0.0011), vec(-0.0015, 0.0009, -0.0019)];

/** The distance is below 0 for an overlap. Undefined if they are further apart than `reach`. */
export function gap(collider: Collider, shape: Shape, { position, rotation }: Pose, reach: number): Touch | undefined {
  let found: Touch | undefined;
  for (const nudge of nudges) {
    const contact = collider.contactShape(forQueries(shape), add(position, nudge), rotation, reach + 2 * touching);
    if (!contact) break;
    found = {
      distance: contact.distance - dot(nudge, contact.normal1),
      point: contact.point1,
      normal: contact.normal1,
    };
    if (Math.abs(contact.distance) > doubtful) break;
  }
  return found && found.distance <= reach ? found : undefined;
}

const moved = ({ position, rotation }: Pose, way: Vec3, by: number): Pose => ({
  position: addScaled(position, way, by),
  rotation,
});

/** By conservative advancement, which is exact where Rapier's cast can be centimetres off on a large box. */
export function castConvex(
  collider: Collider,
  shape: Shape,
  from: Pose,
  direction: Vec3,
  reach: number,
): Touch | undefined {
  let travelled = 0;
  for (let step = 0; step < 24 && travelled <= reach; step++) {
    const touch = gap(collider, shape, moved(from, direction, travelled), reach - travelled + touching);
    const closing = touch ? -dot(direction, touch.normal) : 0;
    // Two convex shapes that are not closing now never will.
    if (!touch || closing <= (touch.distance < touching ? grazing : 0)) return undefined;
    if (touch.distance < touching) {
      const distance = travelled + Math.max(touch.distance, 0) / closing;
      return distance <= reach ? { ...touch, distance } : undefined;
    }
    travelled += (touch.distance - touching / 2) / closing;
  }
  return undefined;
}

/** Rapier's cast hits what the shape only slides along, so the shape is first lifted clear of that. */
export function castConcave(
  collider: Collider,
  shape: Shape,
  start: Pose,
  direction: Vec3,
  reach: number,
): Touch | undefined {
  let from = start;
  for (let lifts = 0; lifts < 4; lifts++) {
    const touch = gap(collider, shape, from, touching);
    if (!touch) break;
    if (-dot(direction, touch.normal) > grazing) return { ...touch, distance: 0 };
    from = moved(from, touch.normal, 1.5 * touching - touch.distance);
  }
  const hit = collider.castShape(zero, forQueries(shape), from.position, from.rotation, direction, 0, reach, false);
  if (!hit) return undefined;
  const frame = poseOf(collider);
  const own = {
    distance: hit.time_of_impact,
    point: transform(frame, hit.witness1),
    normal: rotate(frame.rotation, hit.normal1),
  };
  // A gap is measured more exactly than a cast, if it is the gap to the same surface.
  const exact = gap(collider, shape, moved(from, direction, own.distance), 0.05);
  const closing = exact && dot(exact.normal, own.normal) > 0.9 ? -dot(direction, exact.normal) : 0;
  return exact && closing > 0.5 ? { ...exact, distance: Math.max(own.distance + exact.distance / closing, 0) } : own;
}
