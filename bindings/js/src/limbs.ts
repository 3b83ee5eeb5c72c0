// A ragdoll's shape, apart from any engine or model.
import * as abi from './abi.js';
import { invalid } from './errors.js';
import { type Pose, type Quat, type Vec3, invert, transform } from './math.js';
import { api, check, loadAll, putAll, scoped } from './native.js';

/** One capsule and the joint to its parent, at rest, in a frame that has the feet at its origin and faces +Z. */
export interface Limb {
  name: string;
  /** An earlier limb, or -1 for the pelvis. */
  parent: number;
  /** The capsule's centre. It runs along its own Y. */
  rest: Pose;
  radius: number;
  halfLength: number;
  mass: number;
  pivot: Vec3;
  /** Along the limb, away from its parent. */
  twistAxis: Vec3;
  /** What a knee or an elbow hinges about. */
  bendAxis: Vec3;
  /** Turns the limb from rest to the middle of its range. */
  middle: Quat;
  /** Degrees each way from the middle: about `bendAxis`, about the third axis, and about `twistAxis`. */
  bend: number;
  side: number;
  twist: number;
}

export interface Rig {
  readonly limbs: readonly Limb[];
  /** The index of the limb at the top of the spine. */
  readonly chest: number;
}

/** From how a ragdoll lies, at a share of 0, to its animation, at 1. The limbs stay together and on the ground. */
export function blendGetUp({ limbs }: Rig, lying: readonly Pose[], animated: readonly Pose[], share: number): Pose[] {
  if (lying.length !== limbs.length || animated.length !== limbs.length) invalid('Give one pose for each limb.');
  return scoped(() => {
    const shapes = putAll(
      abi.SpnGetUpLimb,
      limbs.map((limb) => ({ ...limb, joint: transform(invert(limb.rest), limb.pivot) })),
    );
    const poses = putAll(abi.SpnPose, lying);
    check(api().spn_get_up(shapes, poses, putAll(abi.SpnPose, animated), limbs.length, share, poses));
    return loadAll(abi.SpnPose, poses, limbs.length);
  });
}
