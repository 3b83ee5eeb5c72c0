// A guard who paces between two points, falls as a ragdoll, and gets up again.
import RAPIER from '@dimforge/rapier3d-compat';
import { type Pose, type Vec3, blendGetUp } from 'spinneret';
import { Ragdoll } from 'spinneret/rapier';
import type { Puppet } from 'spinneret/three';
import { Vector3 } from 'three';
import { Animator, type Blend, atRest, fadeTo } from './animator.js';
import type { Things } from './things.js';

export interface GuardState {
  readonly feet: Vec3;
  readonly yaw: number;
  readonly toward: 0 | 1;
  readonly blend: Blend;
  /** While he gets up: how he lay, and how far he has got. */
  readonly lying?: Pose[];
  readonly gettingUp: number;
}

const pace = 1.1;

export class Guard {
  state: GuardState;
  readonly ragdoll: Ragdoll;
  readonly #animator: Animator;

  constructor(
    private readonly things: Things,
    readonly puppet: Puppet,
    private readonly patrol: readonly [Vec3, Vec3],
    yaw = 0,
  ) {
    this.state = { feet: patrol[0], yaw, toward: 1, blend: atRest, gettingUp: 0 };
    this.#animator = new Animator(puppet);
    this.#stand(0);
    this.ragdoll = new Ragdoll(things.physics, puppet, puppet.limbPoses());
    things.mechanics.addEnemy(this.ragdoll);
    things.show(puppet, this.ragdoll.limbs);
    things.mechanics.on('enemy.gettingUp', ({ part, pose }) => {
      if (part === this.ragdoll.body)
        this.state = { ...this.state, feet: pose.position, lying: this.ragdoll.poses(), blend: atRest };
    });
  }

  report(): void {
    const { feet, yaw } = this.state;
    const facing = new Vector3(Math.sin(yaw), 0, Math.cos(yaw));
    const { height } = this.puppet;
    if (!this.ragdoll.limp)
      this.things.mechanics.setCharacter(this.ragdoll.body, {
        feet,
        facing,
        height,
        chest: { ...feet, y: feet.y + 0.7 * height },
      });
  }

  move(time: number, seconds: number): void {
    const { locked, gettingUp } = this.things.mechanics.control(this.ragdoll.body);
    const lying = gettingUp > 0 ? this.state.lying : undefined;
    this.state = { ...this.state, gettingUp, lying };
    // Where he will stand is told at the end of the tick in which he begins to rise.
    if (this.ragdoll.limp || (gettingUp > 0 && !lying)) return;
    const walks = !locked && this.#walk(seconds);
    this.state = { ...this.state, blend: fadeTo(this.state.blend, walks ? 'walk' : 'idle', seconds) };
    this.#stand(time);
    const poses = this.puppet.limbPoses();
    this.ragdoll.animate(
      lying ? blendGetUp(this.puppet, lying, poses, gettingUp * gettingUp * (3 - 2 * gettingUp)) : poses,
    );
  }

  draw(time: number): void {
    const { gettingUp } = this.state;
    this.#stand(time);
    this.puppet.setLimbPoses(this.ragdoll.limp || gettingUp > 0 ? this.ragdoll.poses() : undefined, gettingUp);
  }

  #stand(time: number): void {
    const { feet, yaw, blend } = this.state;
    this.puppet.position.copy(feet);
    this.puppet.rotation.y = yaw;
    // Half of a slow run is a walk.
    this.#animator.pose({ ...blend, walk: blend.walk / 2, idle: 1 - blend.walk / 2 }, 0.6 * time);
  }

  /** He turns back at his end, at anything in his way, and at a drop. */
  #walk(seconds: number): boolean {
    const { feet, yaw, toward } = this.state;
    const way = new Vector3().subVectors(this.patrol[toward], feet).setY(0);
    const left = way.length();
    const [world, own] = [this.things.physics.world, new Set(this.ragdoll.limbs)];
    const cast = (from: Vec3, direction: Vec3): number =>
      world.castRay(
        new RAPIER.Ray(from, direction),
        2,
        true,
        undefined,
        undefined,
        undefined,
        undefined,
        (collider) => !own.has(collider.parent() ?? this.ragdoll.body),
      )?.timeOfImpact ?? 2;
    const knee = new Vector3(0, 0.5, 0).add(feet);
    const drop = cast(knee.clone().addScaledVector(way.normalize(), 0.4), new Vector3(0, -1, 0)) - 0.5;
    if (left < 0.2 || cast(knee, way) < 0.8 || Math.abs(drop) > 0.45) {
      this.state = { ...this.state, toward: toward === 0 ? 1 : 0 };
      return false;
    }
    const turn = Math.atan2(way.x, way.z) - yaw;
    const next = way.multiplyScalar(pace * seconds).add(feet);
    this.state = {
      ...this.state,
      feet: { x: next.x, y: feet.y - drop * Math.min(4 * seconds, 1), z: next.z },
      yaw: yaw + Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(6 * seconds, 1),
    };
    return true;
  }
}
