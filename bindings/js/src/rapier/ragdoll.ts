// An enemy's limbs in a Rapier world.
import type { RigidBody } from '@dimforge/rapier3d-compat';
import { checkKeys, invalid, itemAt } from '../errors.js';
import type { Limb, Rig } from '../limbs.js';
import {
  type Pose,
  type Quat,
  conjugate,
  cross,
  dot,
  length,
  multiply,
  normalized,
  radians,
  relative,
  rotate,
  turnAbout,
  vec,
} from '../math.js';
import { axes, makeJoint, passThrough, pivoting } from './make-joint.js';
import { poseOf } from './parts.js';
import type { RapierPhysics } from './physics.js';

/** How quickly a joint's own friction stops it, per second. Without any a body never lies still. */
const jointDamping = 6;
const gone = 'This ragdoll is not in the world: it has been disposed of, or was made after the restored snapshot.';

/** The rotation that takes X to the limb's twist axis, and Y to its bend axis. */
function axesOf({ twistAxis, bendAxis }: Limb): Quat {
  const [x, y] = [vec(1, 0, 0), vec(0, 1, 0)];
  const square = cross(x, twistAxis);
  const swing = turnAbout(length(square) > 1e-6 ? normalized(square) : y, Math.atan2(length(square), twistAxis.x));
  const bend = rotate(conjugate(swing), bendAxis);
  return multiply(swing, turnAbout(x, Math.atan2(bend.z, dot(bend, y))));
}

/** Kinematic capsules that follow an animation, with the joints that they need once they are knocked down. */
export class Ragdoll {
  readonly chest: number;
  readonly #handles: number[];

  /** `poses` are where the limbs are now. Give the ragdoll to `Mechanics.addEnemy`. */
  constructor(
    readonly physics: RapierPhysics,
    rig: Rig,
    poses: readonly Pose[],
    options: { collisionGroups?: number } = {},
  ) {
    checkKeys(options, ['collisionGroups'], 'a ragdoll');
    if (poses.length !== rig.limbs.length) invalid('Give one pose for each limb.');
    const { rapier, world } = physics;
    const bodies = rig.limbs.map((limb) => {
      const desc = rapier.RigidBodyDesc.kinematicPositionBased()
        .setAngularDamping(0.5)
        .setAdditionalSolverIterations(4)
        .setSoftCcdPrediction(0.5);
      const body = world.createRigidBody(
        Object.assign(desc, { translation: limb.rest.position, rotation: limb.rest.rotation }),
      );
      const capsule = rapier.ColliderDesc.capsule(limb.halfLength, limb.radius).setMass(limb.mass).setFriction(0.8);
      world.createCollider(capsule.setCollisionGroups(options.collisionGroups ?? capsule.collisionGroups), body);
      return body;
    });
    rig.limbs.forEach((limb, i) => {
      const body = itemAt(bodies, i);
      bodies.slice(0, i).forEach((other, earlier) => {
        if (earlier === limb.parent) this.#join([other, body], itemAt(rig.limbs, earlier), limb);
        // Capsules that overlap at rest would push each other for ever.
        else if (body.collider(0).contactCollider(other.collider(0), 0.02)) passThrough(physics, other, body);
      });
    });
    this.chest = rig.chest;
    this.#handles = bodies.map((body) => body.handle);
    this.place(poses);
  }

  get limbs(): RigidBody[] {
    return this.#handles.map((handle) => this.physics.find(handle) ?? invalid(gone));
  }

  /** The pelvis, which names the enemy to the mechanics. */
  get body(): RigidBody {
    return this.physics.find(itemAt(this.#handles, 0)) ?? invalid(gone);
  }

  /** It has been knocked down, and has not begun to get up. */
  get limp(): boolean {
    return this.body.isDynamic();
  }

  poses(): Pose[] {
    return this.limbs.map(poseOf);
  }

  /** Where the limbs go in the next step, unless it is limp. */
  animate(poses: readonly Pose[]): void {
    this.limbs.forEach((body, i) => {
      body.setNextKinematicTranslation(itemAt(poses, i).position);
      body.setNextKinematicRotation(itemAt(poses, i).rotation);
    });
  }

  /** Stands it in these poses at a stroke. Then call `Mechanics.reset`. */
  place(poses: readonly Pose[]): void {
    this.limbs.forEach((body, i) => {
      body.setBodyType(this.physics.rapier.RigidBodyType.KinematicPositionBased, true);
      body.setTranslation(itemAt(poses, i).position, true);
      body.setRotation(itemAt(poses, i).rotation, true);
      this.physics.backend.moved(this.physics.backend.partOf(body));
    });
  }

  /** Takes it out of the world. */
  dispose(): void {
    for (const body of this.#handles.map((handle) => this.physics.find(handle)))
      if (body) this.physics.world.removeRigidBody(body);
  }

  #join(bodies: [RigidBody, RigidBody], parent: Limb, limb: Limb): void {
    const frame = { position: limb.pivot, rotation: axesOf(limb) };
    const middle = { position: limb.pivot, rotation: multiply(limb.middle, frame.rotation) };
    const { handle } = makeJoint(this.physics, pivoting, bodies, [
      relative(parent.rest, middle),
      relative(limb.rest, frame),
    ]);
    const { raw } = this.physics.world.impulseJoints;
    for (const [axis, range] of [
      [axes.about, limb.twist],
      [axes.aboutY, limb.bend],
      [axes.aboutZ, limb.side],
    ] as const) {
      raw.jointSetLimits(handle, axis, -radians(range), radians(range));
      raw.jointConfigureMotorVelocity(handle, axis, 0, jointDamping);
    }
  }
}
