// A rigid body's mass and motion.
import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { SpnBodyState } from '../abi.js';
import {
  type Pose,
  type Vec3,
  add,
  addScaled,
  conjugate,
  cross,
  multiply,
  rotate,
  scale,
  sub,
  times,
  transform,
  zero,
} from '../math.js';
import { poseOf } from './parts.js';
import type { Motion } from './state.js';

export const motionOf = (body: RigidBody): Motion => ({ velocity: body.linvel(), spin: body.angvel() });

export function setMotion(body: RigidBody, { velocity, spin }: Motion, wake: boolean): void {
  body.setLinvel(velocity, wake);
  body.setAngvel(spin, wake);
}

/** The centre of mass and the principal axes. Rapier's own `worldCom` lags behind a teleport. */
export function massFrameOf(body: RigidBody): Pose {
  const pose = poseOf(body);
  return {
    position: transform(pose, body.localCom()),
    rotation: multiply(pose.rotation, body.principalInertiaLocalFrame()),
  };
}

/** Multiplies by a tensor that is `diagonal` in the frame's axes. */
export const inAxes = ({ rotation }: Pose, diagonal: Vec3, vector: Vec3): Vec3 =>
  rotate(rotation, times(diagonal, rotate(conjugate(rotation), vector)));

export const velocityAt = ({ velocity, spin }: Motion, arm: Vec3): Vec3 => add(velocity, cross(spin, arm));

export function stateOf(body: RigidBody, gravity: Vec3): SpnBodyState {
  const dynamic = body.isDynamic() && body.isEnabled();
  return {
    mass: dynamic ? body.mass() : 0,
    center: transform(poseOf(body), body.localCom()),
    ...motionOf(body),
    gravity: dynamic ? scale(gravity, body.gravityScale()) : zero,
  };
}

/** The motion after an impulse and an angular impulse, each at the point. */
export function pushed(body: RigidBody, motion: Motion, point: Vec3, impulse: Vec3, turning: Vec3 = zero): Motion {
  const frame = massFrameOf(body);
  const moment = add(turning, cross(sub(point, frame.position), impulse));
  return {
    velocity: addScaled(motion.velocity, impulse, body.invMass()),
    spin: add(motion.spin, inAxes(frame, body.invPrincipalInertia(), moment)),
  };
}
