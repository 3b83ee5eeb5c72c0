// Draws a sandbox: the figures, and the mechanics through the package's helpers.
import type { ActorStatus, Vec3 } from 'spinneret';
import type { RapierBody } from 'spinneret/rapier';
import { ClawArm, Highlight, Lines, Ribbons, Webs } from 'spinneret/three';
import { Group, Mesh, MeshBasicMaterial, QuadraticBezierCurve3, Quaternion, TorusGeometry, Vector3 } from 'three';
import { Animator, type Motion, atRest, fadeTo } from './animator.js';
import { shaded } from './looks.js';
import { type Sandbox, puppetOf } from './sandbox.js';

const up = new Vector3(0, 1, 0);

export class View extends Group {
  readonly #hero = new Animator(shaded(puppetOf(0x3d8bff)));
  readonly #claw = new ClawArm();
  readonly #strands = new Ribbons();
  readonly #anchor = new Mesh(
    new TorusGeometry(0.3, 0.045, 6, 20),
    new MeshBasicMaterial({ color: 0xffffff, depthTest: false, transparent: true }),
  );
  readonly #webs: Webs<RapierBody>;
  readonly #lines: Lines<RapierBody>;
  readonly #highlight: Highlight<RapierBody>;
  #blend = atRest;
  #time = 0;

  constructor(private readonly sandbox: Sandbox) {
    super();
    const { mechanics, objectOf } = sandbox.things;
    this.#webs = new Webs(mechanics, objectOf);
    this.#lines = new Lines(mechanics, 0xfff6e6);
    this.#highlight = new Highlight(mechanics, objectOf);
    this.add(
      sandbox.things,
      this.#hero.puppet,
      this.#claw,
      this.#strands,
      this.#anchor,
      this.#webs,
      this.#lines,
      this.#highlight,
    );
  }

  update(eye: Vector3): void {
    const { things, hero, guards, time } = this.sandbox;
    const status = things.mechanics.status(hero.body);
    things.follow();
    for (const guard of guards) guard.draw(time);
    this.#poseHero(status, Math.abs(time - this.#time));
    this.#time = time;

    const hands = this.#hero.puppet.hands();
    this.#webs.update();
    this.#lines.update(time, () => hands[1]);
    this.#claw.update(status, hands[1]);
    this.#highlight.update(hero.body, hands[1]);
    this.#drawStrands(status, hands);

    const { refusal, point } = things.mechanics.preview(hero.body, 'line');
    this.#anchor.visible = !refusal && !status.line && !status.hold && !status.takedown && point.y > status.chest.y + 3;
    this.#anchor.position.copy(point);
    this.#anchor.scale.setScalar(eye.distanceTo(point) / 18);
    this.#anchor.lookAt(eye);
  }

  override dispose(): void {
    this.removeFromParent();
    for (const effect of [this.#claw, this.#strands, this.#webs, this.#lines, this.#highlight]) effect.dispose();
    this.traverse((each) => {
      if (each instanceof Mesh) (each as Mesh).geometry.dispose();
    });
  }

  #poseHero(status: ActorStatus<RapierBody>, seconds: number): void {
    const { hero, things, time } = this.sandbox;
    const { velocity, grounded, facing } = hero.motion;
    const { puppet } = this.#hero;
    const runs = Math.hypot(velocity.x, velocity.z) > 0.5 && !status.riding;
    const busy = status.hold ?? status.claw ?? status.takedown ?? status.line;
    const motion: Motion = status.claw ? 'cast' : !grounded ? 'jump' : runs ? 'walk' : busy ? 'cast' : 'idle';
    this.#blend = fadeTo(this.#blend, motion, seconds);
    this.#hero.pose(this.#blend, time);

    // It hangs along its line.
    const bend = status.swinging ? things.mechanics.lines().find(({ id }) => id === status.line)?.points[1] : undefined;
    const lean = new Quaternion().setFromUnitVectors(
      up,
      bend ? new Vector3().subVectors(bend, status.chest).normalize() : up,
    );
    const turn = lean.multiply(new Quaternion().setFromAxisAngle(up, Math.atan2(facing.x, facing.z)));
    puppet.quaternion.slerp(turn, time === 0 ? 1 : Math.min(14 * seconds, 1));
    puppet.position
      .copy(hero.feet)
      .addScaledVector(up, 1.3)
      .addScaledVector(up.clone().applyQuaternion(puppet.quaternion), -1.3);
  }

  #drawStrands({ takedown }: ActorStatus<RapierBody>, hands: Vec3[]): void {
    this.#strands.erase();
    if (!takedown?.syncLimb) return;
    const {
      time,
      times: [sync, release],
    } = takedown;
    const end = new Vector3().copy(takedown.syncLimb.translation());
    const reached = time > release + 0.15 ? 0 : Math.max(1 + (time - sync) / 0.3, 0);
    for (const hand of hands) {
      const middle = end
        .clone()
        .lerp(hand, 0.5)
        .addScaledVector(up, 0.5 * Math.max(release - time, 0));
      this.#strands.addLine(
        new QuadraticBezierCurve3(new Vector3().copy(hand), middle, end).getPoints(16).slice(0, 17 * reached),
        0.02,
      );
    }
  }
}
