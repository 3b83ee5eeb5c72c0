// Rapier's joints by their locked axes. A joint's own axis is the X of its two frames.
import type { ImpulseJoint, JointAxesMask, RigidBody, World } from '@dimforge/rapier3d-compat';
import { type Pose, origin, up, zero } from '../math.js';
import type { Parts } from './parts.js';

type Axis = Parameters<World['impulseJoints']['raw']['jointSetLimits']>[1];

/* eslint-disable @typescript-eslint/no-unsafe-enum-assignment -- Rapier exports neither these axes nor their sets. */
export const axes: Record<'along' | 'about' | 'aboutY' | 'aboutZ', Axis> = { along: 0, about: 3, aboutY: 4, aboutZ: 5 };

// The axes that a joint locks, as bits: along X, Y and Z, and then about them.
const locking = (bits: number): JointAxesMask => bits;
export const rigid = locking(0b111111);
export const pivoting = locking(0b000111);
export const hinged = locking(0b110111);
export const sliding = locking(0b111110);
export const loose = locking(0);
/* eslint-enable */

/** The two bodies pass through each other. */
export function makeJoint(
  { rapier, world }: Pick<Parts, 'rapier' | 'world'>,
  locked: JointAxesMask,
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
  makeJoint(parts, loose, [a, b], [origin, origin]);
