// A camera over the shoulder, which gives way to a takedown's.
import RAPIER from '@dimforge/rapier3d-compat';
import { type Intent, TakedownCamera, type TakedownStatus } from 'spinneret';
import type { RapierBody } from 'spinneret/rapier';
import { Euler, MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Sandbox } from './sandbox.js';

const boom = new Vector3(0.65, 0.25, 4.2);
const usualView = 58;

export class Camera extends PerspectiveCamera {
  /** In radians: anticlockwise from above, and up from the level. */
  yaw = 0;
  pitch = -0.2;
  #shot: TakedownCamera<RapierBody> | undefined;

  constructor() {
    super(usualView, 1, 0.1, 900);
  }

  turn(left: number, upward: number): void {
    this.yaw += left;
    this.pitch = MathUtils.clamp(this.pitch + upward, -1.3, 1.3);
  }

  /** The eye is where it would be without walls, so that they do not pull in what is held. */
  aim({ hero }: Sandbox): Pick<Intent, 'viewYaw'> & { eye: Vector3; aim: Vector3 } {
    const turn = new Euler(this.pitch, this.yaw, 0, 'YXZ');
    const eye = boom
      .clone()
      .applyEuler(turn)
      .add(hero.feet)
      .add(new Vector3(0, 1.7, 0));
    return { eye, aim: new Vector3(0, 0, -10).applyEuler(turn).add(eye), viewYaw: MathUtils.radToDeg(this.yaw) };
  }

  follow(sandbox: Sandbox, seconds: number): void {
    const { hero, things } = sandbox;
    const { eye, aim } = this.aim(sandbox);
    const head = new Vector3(0, 1.5, 0).add(hero.feet);
    const way = eye.clone().sub(head);
    const wall = things.physics.world.castShape(
      head,
      { x: 0, y: 0, z: 0, w: 1 },
      way,
      new RAPIER.Ball(0.2),
      0,
      1,
      false,
      RAPIER.QueryFilterFlags.ONLY_FIXED,
    );
    this.position.copy(head).addScaledVector(way, wall?.time_of_impact ?? 1);
    const target = aim.sub(eye).add(this.position);

    const { takedown } = things.mechanics.status(hero.body);
    if (!takedown) this.#shot?.dispose();
    this.#shot = takedown && (this.#shot ?? this.#plan(sandbox, takedown, target));
    const pose = takedown && this.#shot?.at(takedown.time);
    this.position.copy(pose?.position ?? this.position);
    this.lookAt(target.copy(pose?.target ?? target));
    const speed = new Vector3().copy(hero.motion.velocity).length();
    this.fov = MathUtils.damp(this.fov, usualView + MathUtils.clamp(speed - 7, 0, 14), 4, seconds);
  }

  /** From the side, drifting a little. */
  #plan(
    { hero, things, guards }: Sandbox,
    takedown: TakedownStatus<RapierBody>,
    target: Vector3,
  ): TakedownCamera<RapierBody> {
    const victim = guards.find(({ ragdoll }) => ragdoll.body === takedown.victim);
    const middle = new Vector3()
      .lerpVectors(takedown.attackerFeet, takedown.victimFeet, 0.5)
      .setY(takedown.attackerFeet.y + 1.15);
    const along = new Vector3().subVectors(takedown.victimFeet, takedown.attackerFeet).setY(0).setLength(3.6).setY(0.7);
    const track = [-1.95, -1.85, -1.75].map((turn) => ({
      position: along.clone().applyAxisAngle(this.up, turn).add(middle),
      target: middle,
    }));
    return new TakedownCamera(things.physics, {
      play: { position: this.position, target },
      track,
      takedown,
      ignore: [hero.body, ...(victim?.ragdoll.limbs ?? [])],
      fieldOfView: usualView,
      heights: [1.8, victim?.puppet.height ?? 1.8],
    });
  }
}
