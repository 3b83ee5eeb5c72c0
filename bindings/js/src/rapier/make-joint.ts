// Rapier's joints by their locked axes. A joint's own axis is the X of its two frames.
import type { ImpulseJoint, RigidBody } from '@dimforge/rapier3d-compat';
import { type Pose, origin, up, zero } from '../math.js';
import type { Parts } from './parts.js';

/** The numbers that Rapier has for the ways to move along and about X, Y and Z. */
export const axes = { along: 0, about: 3, aboutY: 4, aboutZ: 5 } as const;

// Sets of those, as bits.
export const rigid = 0b111111;
export const pivoting = 0b000111;
export const hinged = 0b110111;
export const sliding = 0b111110;

/** The two bodies pass through each other. */
export function makeJoint(
  { rapier, world }: Pick<Parts, 'rapier' | 'world'>,
  locked: number,
  bodies: readonly [RigidBody, RigidBody],
  frames: readonly [Pose, Pose],
): ImpulseJoint {
  const joint = world.createImpulseJoint(rapier.JointData.generic(zero, zero, up, locked), ...bodies, true);
  joint.setLocalFrame1(frames[0].position, frames[0].rotation);
  joint.setLocalFrame2(frames[1].position, frames[1].rotation);
  joint.setContactsEnabled(false);
  return joint;
}

/** A joint that does nothing else. */
export const passThrough = (parts: Pick<Parts, 'rapier' | 'world'>, a: RigidBody, b: RigidBody): ImpulseJoint =>
  makeJoint(parts, 0, [a, b], [origin, origin]);
