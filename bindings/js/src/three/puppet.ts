// A skinned model with a ragdoll fitted to it.
import { type AnimationClip, Group, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { checkKeys, itemAt, positive } from '../errors.js';
import type { Limb, Rig } from '../limbs.js';
import { type Pose, type Vec3, transform, vec } from '../math.js';
import { type Fit, fit, motions } from './fit.js';
import { matrixOf, meshesIn } from './triangles.js';

export interface PuppetOptions {
  /** A humanoid is made this tall, and any other creature this long. 1.8 by default. */
  height?: number;
  /** 70 by default. */
  mass?: number;
  /** The model's animations. They help to tell its front, and widen its joints' ranges. */
  clips?: readonly AnimationClip[];
  /** Where the guess is wrong, the bone for a limb: `{ chest: 'Spine2', left_upper_arm: 'Arm_L' }`. */
  bones?: Record<string, string>;
}

const localOf = (node: Object3D): Matrix4 => new Matrix4().compose(node.position, node.quaternion, node.scale);

/** It holds the model, which it has scaled, turned to face +Z and stood on its own origin. Animate the model as usual. */
export class Puppet extends Group implements Rig {
  readonly limbs: readonly Limb[];
  readonly chest: number;
  readonly height: number;
  /** The clip whose name suits each motion best, or else the idle one. */
  readonly clips: Partial<Record<(typeof motions)[number], AnimationClip>>;
  /** For people: whether it was taken for a humanoid, and which way is its front, and why. */
  readonly build: string;
  readonly facing: string;
  readonly #fit: Fit;
  /** Each node at rest, in the puppet's frame. */
  readonly #rest: Matrix4[];

  /** The model must be in its rest pose. It throws for one that has no skin. */
  constructor(
    readonly model: Object3D,
    options: PuppetOptions = {},
  ) {
    super();
    checkKeys(options, ['height', 'mass', 'clips', 'bones'], 'a puppet');
    const { height = 1.8, mass = 70, clips = [], bones = {} } = options;
    this.#fit = fit(model, positive(height, 'The height'), positive(mass, 'The mass'), clips, bones);
    ({ limbs: this.limbs, chest: this.chest, height: this.height, build: this.build, facing: this.facing } = this.#fit);
    this.clips = Object.fromEntries(motions.map((motion, i) => [motion, this.#fit.clips[i]]));
    const stand = new Group().add(model);
    stand.applyMatrix4(this.#fit.toCharacter);
    this.add(stand);
    this.#rest = this.#animated(this.#fit.toCharacter);
    // Their bounds are not kept up with a ragdoll.
    for (const mesh of meshesIn(model)) mesh.frustumCulled = false;
  }

  /** Where the animation has each limb, in the world. */
  limbPoses(): Pose[] {
    const worlds = this.#animated(this.#frame());
    return this.#fit.limbs.map(({ node, rest }) => {
      const pose = { position: new Vector3(), rotation: new Quaternion() };
      itemAt(worlds, node)
        .clone()
        .multiply(itemAt(this.#rest, node).clone().invert())
        .multiply(matrixOf(rest))
        .decompose(pose.position, pose.rotation, new Vector3());
      const { x, y, z, w } = pose.rotation.normalize();
      return { position: vec(pose.position.x, pose.position.y, pose.position.z), rotation: { x, y, z, w } };
    });
  }

  /** Where the animation has the left hand and the right, in the world. */
  hands(): [Vec3, Vec3] {
    const poses = this.limbPoses();
    const hand = (limb: number): Vec3 => transform(itemAt(poses, limb), vec(0, itemAt(this.limbs, limb).halfLength, 0));
    return [hand(this.#fit.hands[0]), hand(this.#fit.hands[1])];
  }

  /**
   * Draws it with its limbs in these poses, or without any by its animation again. Call it after moving the puppet.
   * `gettingUp` is `control`'s: over the last of that, the bones between the limbs come back to life.
   */
  setLimbPoses(poses?: readonly Pose[], gettingUp = 0): void {
    const { nodes, carriers, limbs } = this.#fit;
    const frame = this.#frame();
    const share = Math.max(10 * gettingUp - 9, 0);
    const animated = share > 0 ? this.#animated(frame) : [];
    const worlds = new Map<Object3D | null, Matrix4>();
    nodes.forEach((node, i) => {
      const limb = carriers[i] ?? -1;
      // Its position, quaternion and scale stay the animation's.
      node.matrixAutoUpdate = !poses;
      node.matrixWorldNeedsUpdate = true;
      if (!poses) return;
      const parent = worlds.get(node.parent) ?? frame;
      const world =
        limb < 0
          ? parent.clone().multiply(localOf(node))
          : matrixOf(itemAt(poses, limb))
              .multiply(matrixOf(itemAt(limbs, limb).rest).invert())
              .multiply(itemAt(this.#rest, i));
      const live = animated[i]?.elements;
      if (live) world.fromArray(world.elements.map((value, k) => value + ((live[k] ?? 0) - value) * share));
      worlds.set(node, world);
      node.matrix.copy(parent).invert().multiply(world);
    });
  }

  #frame(): Matrix4 {
    this.updateWorldMatrix(true, false);
    return this.matrixWorld.clone().multiply(this.#fit.toCharacter);
  }

  #animated(frame: Matrix4): Matrix4[] {
    const worlds = new Map<Object3D | null, Matrix4>();
    for (const node of this.#fit.nodes) worlds.set(node, localOf(node).premultiply(worlds.get(node.parent) ?? frame));
    return [...worlds.values()];
  }
}
