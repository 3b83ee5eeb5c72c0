// What Rapier's joints lack: their loads, and lines that slide over bends. The library's joint solver works out both.
import type { RigidBody } from '@dimforge/rapier3d-compat';
import * as abi from '../abi.js';
import {
  type Pose,
  type Vec3,
  add,
  addScaled,
  compose,
  invert,
  noTurn,
  normalized,
  origin,
  relative,
  scale,
  sub,
  transform,
  zero,
} from '../math.js';
import { itemAt } from '../errors.js';
import { allocate, api, check, loadAll, putAll, scoped } from '../native.js';
import { isOurs } from './joints.js';
import { massFrameOf, motionOf, pushed, setMotion } from './mass.js';
import { type Parts, collidersOf, poseOf } from './parts.js';
import type { JointRecord, Motion } from './state.js';

interface Solution {
  loads: Map<JointRecord, abi.SpnSolverLoad>;
  /** Each body's mass frame before and after its joints' gaps were closed. */
  frames: Map<RigidBody, [Pose, Pose]>;
}

const partsOn = ({ joint, bends }: JointRecord): number[] => [joint.a, ...bends.map((bend) => bend.part), joint.b];

export class Loads {
  private known: Map<JointRecord, abi.SpnSolverLoad> | undefined;
  private started = new Map<RigidBody, Motion>();

  constructor(private readonly parts: Parts) {}

  /** The joints or the world have changed. */
  forget(): void {
    this.known = undefined;
  }

  /** What the joint must do to hold against gravity and the last step's contacts. Their friction is left out. */
  loadOf(slot: number): { force: Vec3; moment: Vec3 } | undefined {
    const record = this.parts.state.joints.get(slot);
    if (!record) return undefined;
    if (isOurs(record)) return { force: record.force ?? zero, moment: zero };
    const wanted = this.known?.has(record) ? [] : this.connectedTo([record]);
    const found = wanted.length > 0 ? this.solve(wanted, (body) => this.underContacts(body), false).loads : [];
    this.known = new Map([...(this.known ?? []), ...found]);
    return this.known.get(record);
  }

  /** Pulls on whatever is on a bent line, and returns those bodies. */
  beforeStep(): RigidBody[] {
    const { world, state } = this.parts;
    const lines = [...state.joints.values()].filter(isOurs);
    this.started.clear();
    if (lines.length === 0) return [];
    // Whatever else acted on a body in the last step, such as the ground or friction, is taken to go on.
    const { loads, frames } = this.solve(
      this.connectedTo(lines),
      (body) => {
        const drift = state.drift.get(body.handle) ?? {
          velocity: scale(world.gravity, body.gravityScale()),
          spin: zero,
        };
        const { velocity, spin } = motionOf(body);
        return {
          velocity: addScaled(velocity, drift.velocity, world.timestep),
          spin: addScaled(spin, drift.spin, world.timestep),
        };
      },
      true,
    );
    for (const line of lines) this.pull(line, loads.get(line)?.effort ?? 0);
    for (const [body, [before, after]] of frames) {
      if (JSON.stringify(before) !== JSON.stringify(after))
        this.parts.place(body, compose(compose(after, invert(before)), poseOf(body)), true);
      body.wakeUp();
      this.started.set(body, motionOf(body));
    }
    return [...frames.keys()];
  }

  afterStep(): void {
    const { world, state } = this.parts;
    state.drift.clear();
    for (const [body, { velocity, spin }] of this.started) {
      const rate = 1 / world.timestep;
      state.drift.set(body.handle, {
        velocity: scale(sub(body.linvel(), velocity), rate),
        spin: scale(sub(body.angvel(), spin), rate),
      });
    }
    this.forget();
  }

  private dynamicOn(record: JointRecord): RigidBody[] {
    return partsOn(record)
      .map((part) => this.parts.moverOf(part))
      .filter((body): body is RigidBody => body?.isDynamic() === true);
  }

  /** Those joints, and all that share a dynamic body with them, in the order in which they were made. */
  private connectedTo(first: JointRecord[]): JointRecord[] {
    const all = [...this.parts.state.joints.values()].filter((record) =>
      partsOn(record).every((part) => part === 0 || this.parts.bodyOf(part)),
    );
    const onBody = new Map<RigidBody, JointRecord[]>();
    for (const record of all) {
      for (const body of this.dynamicOn(record)) onBody.set(body, [...(onBody.get(body) ?? []), record]);
    }
    const found = new Set(first);
    for (const record of found) {
      for (const other of this.dynamicOn(record).flatMap((body) => onBody.get(body) ?? [])) found.add(other);
    }
    return all.filter((record) => found.has(record));
  }

  private underContacts(body: RigidBody): Motion {
    const { world } = this.parts;
    const center = massFrameOf(body).position;
    const force = addScaled(body.userForce(), world.gravity, body.gravityScale() * body.mass());
    let motion = pushed(
      body,
      motionOf(body),
      center,
      scale(force, world.timestep),
      scale(body.userTorque(), world.timestep),
    );
    for (const { point, normal, impulse } of collidersOf(body).flatMap((collider) => this.parts.contactsOf(collider))) {
      if (impulse !== 0) motion = pushed(body, motion, point, scale(normal, impulse));
    }
    return motion;
  }

  private pull(line: JointRecord, effort: number): void {
    const { joint, bends } = line;
    const anchors = [
      { part: joint.a, local: joint.onA.position },
      ...bends,
      { part: joint.b, local: joint.onB.position },
    ];
    const points = anchors.map(({ part, local }) => transform(this.parts.pose(part) ?? origin, local));
    anchors.forEach(({ part }, i) => {
      const [before, at = zero, after] = [points[i - 1], points[i], points[i + 1]];
      const away = (from: Vec3 | undefined): Vec3 => (from ? normalized(sub(at, from)) : zero);
      line.force = scale(add(away(before), away(after)), effort);
      const body = this.parts.moverOf(part);
      if (body?.isDynamic())
        setMotion(body, pushed(body, motionOf(body), at, scale(line.force, this.parts.world.timestep)), true);
    });
  }

  /** `predict` gives a dynamic body's motion after the step, if it had no joints. */
  private solve(records: JointRecord[], predict: (body: RigidBody) => Motion, close: boolean): Solution {
    const indices = new Map<RigidBody, number>();
    const bodies: abi.SpnSolverBody[] = [];
    const anchor = (part: number, frame: Pose): { part: number; frame: Pose } => {
      const body = this.parts.moverOf(part);
      const inMover = compose(this.parts.inMover(part), frame);
      if (!body) return { part: 0, frame: inMover };
      const pose = massFrameOf(body);
      if (!indices.has(body)) {
        const own = body.isDynamic()
          ? { ...predict(body), inverseMass: body.invMass() }
          : { ...motionOf(body), inverseMass: 0 };
        indices.set(body, bodies.push({ pose, ...own, inverseInertia: body.invPrincipalInertia() }));
      }
      return { part: indices.get(body) ?? 0, frame: relative(pose, compose(poseOf(body), inMover)) };
    };
    // The solver takes a joint with no second part for a free slot, so the world is a body there.
    const world = bodies.push({ pose: origin, velocity: zero, spin: zero, inverseMass: 0, inverseInertia: zero });
    return scoped(() => {
      const joints = records.map(({ joint, bends }) => {
        const [a, b] = [anchor(joint.a, joint.onA), anchor(joint.b, joint.onB)];
        const over = bends.map(({ part, local }) => anchor(part, { position: local, rotation: noTurn }));
        return {
          joint: { ...joint, a: a.part || world, b: b.part || world, onA: a.frame, onB: b.frame },
          bends: putAll(
            abi.SpnAnchor,
            over.map(({ part, frame }) => ({ part: part || world, local: frame.position })),
          ),
          bendCount: over.length,
        };
      });
      const [given, out] = [putAll(abi.SpnSolverBody, bodies), allocate(abi.SpnSolverLoad.size * joints.length)];
      const seconds = this.parts.world.timestep || 1 / 60;
      check(
        api().spn_js_solve(
          given,
          bodies.length,
          putAll(abi.SpnSolverJoint, joints),
          joints.length,
          seconds,
          Number(close),
          out,
        ),
      );
      const [loads, solved] = [
        loadAll(abi.SpnSolverLoad, out, joints.length),
        loadAll(abi.SpnSolverBody, given, bodies.length),
      ];
      const poses = loadAll(abi.SpnSolverBody, putAll(abi.SpnSolverBody, bodies), bodies.length);
      return {
        loads: new Map(records.map((record, i) => [record, itemAt(loads, i)])),
        frames: new Map(
          [...indices]
            .filter(([body]) => body.isDynamic())
            .map(([body, i]) => [body, [itemAt(poses, i - 1).pose, itemAt(solved, i - 1).pose]]),
        ),
      };
    });
  }
}
