// The mechanics' joints and ties, as Rapier's. They name parts, and are made again when those change their bodies.
import type { RigidBody } from '@dimforge/rapier3d-compat';
import { type SpnAnchor, type SpnJointSettings, type SpnPartJoint, jointKinds } from '../abi.js';
import { type Pose, compose, radians, relative, turnAbout, vec, zero } from '../math.js';
import { axes, hinged, loose, makeJoint, pivoting, rigid, sliding } from './make-joint.js';
import { type Parts, poseOf } from './parts.js';
import type { JointRecord } from './state.js';

/** From the mechanics' axis, +Y, to Rapier's. */
const toAxis: Pose = { position: zero, rotation: { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 } };
/** How quickly a motor that has force to spare reaches its speed, per second. */
const motorGain = 1e5;
/** More substeps for whatever has a joint, so that a light part between heavy ones does not give way. */
const extraIterations = 12;

export const kindOf = ({ settings }: SpnPartJoint): (typeof jointKinds)[number] | undefined =>
  jointKinds[settings.kind];

/** Rapier has no pulley and no rod. The solver in loads.ts does their work. */
export const isOurs = ({ joint, bends }: JointRecord): boolean =>
  kindOf(joint) === 'line' && !joint.stiff && (bends.length > 0 || joint.settings.least > 0);

export class Joints {
  constructor(private readonly parts: Parts) {}

  set(slot: number, joint: SpnPartJoint | undefined): void {
    const { joints } = this.parts.state;
    const old = joints.get(slot);
    for (const end of [old?.joint.a, old?.joint.b, joint?.a, joint?.b]) this.parts.moverOf(end ?? 0)?.wakeUp();
    if (old && joint?.a === old.joint.a && joint.b === old.joint.b) {
      const reshaped = shapeOf(joint) !== shapeOf(old.joint);
      old.joint = joint;
      if (reshaped) this.unmake(old);
      this.make(old);
      this.configure(old);
      return;
    }
    if (old) this.unmake(old);
    joints.delete(slot);
    if (!joint) return;
    const record = { joint, bends: [], handles: [], madeFor: '' };
    joints.set(slot, record);
    this.make(record);
  }

  setBends(slot: number, bends: SpnAnchor[]): void {
    const record = this.parts.state.joints.get(slot);
    if (record && kindOf(record.joint) === 'line') record.bends = bends;
  }

  /** Call it when parts may have changed their bodies. */
  refresh(): void {
    for (const record of this.parts.state.joints.values()) this.make(record);
  }

  clear(): void {
    for (const slot of [...this.parts.state.joints.keys()]) this.set(slot, undefined);
    const ground = this.parts.withHandle(this.parts.state.ground);
    if (ground) this.parts.world.removeRigidBody(ground);
  }

  /** What a joint is fastened to. Undefined for a part that has gone. */
  private endOf(part: number): RigidBody | undefined {
    const { rapier, world, state } = this.parts;
    const mover = this.parts.moverOf(part);
    if (mover || (part !== 0 && !this.parts.bodyOf(part))) return mover;
    state.ground ??= world.createRigidBody(rapier.RigidBodyDesc.fixed()).handle;
    state.ownBodies.add(state.ground);
    return this.parts.withHandle(state.ground);
  }

  private unmake(record: JointRecord): void {
    this.parts.removeOwnJoints(record.handles);
    record.handles = [];
    record.madeFor = '';
  }

  private make(record: JointRecord): void {
    const { joint } = record;
    const [a, b] = [this.endOf(joint.a), this.endOf(joint.b)];
    const madeFor = a && b && a !== b && !isOurs(record) ? `${this.parts.partOf(a)} ${this.parts.partOf(b)}` : '';
    if (madeFor === record.madeFor) return;
    this.unmake(record);
    if (!a || !b || !madeFor) return;
    const { rapier, world, state } = this.parts;
    const { settings } = joint;
    const kind = kindOf(joint);
    const onB = compose(compose(this.parts.inMover(joint.b), joint.onB), toAxis);
    // Rapier's angles end at half a turn, so they are counted from the middle of the range.
    const toMiddle = { position: zero, rotation: turnAbout(vec(1, 0, 0), radians(middleOf(settings))) };
    const onA = joint.stiff
      ? relative(poseOf(a), compose(poseOf(b), onB))
      : compose(compose(compose(this.parts.inMover(joint.a), joint.onA), toAxis), toMiddle);
    const locked = joint.stiff
      ? rigid
      : { weld: rigid, hinge: hinged, slider: sliding, ball: pivoting, line: undefined }[kind ?? 'weld'];
    const made = [
      locked === undefined
        ? world.createImpulseJoint(rapier.JointData.rope(settings.most, onA.position, onB.position), a, b, true)
        : makeJoint(this.parts, locked, [a, b], [onA, onB]),
    ];
    // One joint cannot have both a spring and a motor of limited force.
    if (settings.springFrequency > 0 && !joint.stiff) made.push(makeJoint(this.parts, loose, [a, b], [onA, onB]));
    for (const each of made) {
      each.setContactsEnabled(settings.collide || kind === 'line');
      state.ownJoints.add(each.handle);
    }
    record.handles = made.map((each) => each.handle);
    record.madeFor = madeFor;
    this.configure(record);
  }

  /** Sets what can change without a new joint. Rapier's own classes have these calls for only some kinds. */
  private configure({ joint, handles: [handle, spring] }: JointRecord): void {
    if (handle === undefined || joint.stiff) return;
    const { raw } = this.parts.world.impulseJoints;
    const { settings } = joint;
    const kind = kindOf(joint);
    if (kind === 'line') raw.jointSetLimits(handle, axes.along, 0, settings.most);
    for (const axis of kind === 'ball' && settings.limited && settings.most < 180 ? [axes.aboutY, axes.aboutZ] : []) {
      raw.jointSetLimits(handle, axis, -radians(settings.most), radians(settings.most));
    }
    if (kind !== 'hinge' && kind !== 'slider') return;
    const [axis, unit] = kind === 'hinge' ? [axes.about, radians(1)] : [axes.along, 1];
    const from = (place: number): number => (place - middleOf(settings)) * unit;
    if (settings.limited) raw.jointSetLimits(handle, axis, from(settings.least), from(settings.most));
    raw.jointConfigureMotorVelocity(handle, axis, settings.motorSpeed * unit, motorGain);
    raw.jointSetMotorMaxForce(handle, axis, settings.motorForce);
    if (spring === undefined) return;
    const rate = 2 * Math.PI * settings.springFrequency;
    raw.jointConfigureMotorPosition(
      spring,
      axis,
      from(settings.springRest),
      rate * rate,
      2 * settings.springDamping * rate,
    );
  }

  /** Returns a function that undoes it, since the number is the game's own setting. */
  stiffen(): () => void {
    const bodies = new Map<RigidBody, number>();
    for (const [slot, { joint }] of this.parts.state.joints) {
      const body = slot >= 0 ? this.parts.moverOf(joint.b) : undefined;
      if (body?.isDynamic()) bodies.set(body, body.additionalSolverIterations());
    }
    for (const [body, own] of bodies) body.setAdditionalSolverIterations(Math.max(own, extraIterations));
    return () => bodies.forEach((own, body) => body.setAdditionalSolverIterations(own));
  }
}

function middleOf(settings: SpnJointSettings): number {
  return jointKinds[settings.kind] === 'hinge' && settings.limited ? (settings.least + settings.most) / 2 : 0;
}

/** All that only a new joint can change. */
function shapeOf({ onA, onB, stiff, settings }: SpnPartJoint): string {
  return JSON.stringify([
    onA,
    onB,
    stiff,
    settings.kind,
    settings.collide,
    settings.limited,
    middleOf(settings),
    settings.springFrequency > 0,
  ]);
}
