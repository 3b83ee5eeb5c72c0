// Between the package's objects and the C API's structs.
import * as abi from './abi.js';
import { checkKeys, indexOf, itemAt } from './errors.js';
import { length } from './math.js';
import { api, put, putAll, putText, textAt } from './native.js';
import type { ActorStatus } from './status.js';
import type { Ability, Button, Intent, JointOptions, Reason, TakedownMove, WeaveableOptions } from './types.js';

export const reasonOf = (reason: number): Reason | undefined =>
  reason === 0 ? undefined : (abi.reasons[reason] as Reason);
export const abilityNumber = (ability: Ability | undefined): number => (ability === 'claw' ? 1 : (ability ?? 0));
export const buttonBit = (button: Button): number => 1 << indexOf(abi.buttons, button, 'button');
export const unlessZero = (vector: abi.SpnVec3): abi.SpnVec3 | undefined => (length(vector) > 0 ? vector : undefined);

/** A few words to show the player, such as "Too heavy to lift". */
export function describe(reason: Reason): string {
  return textAt(api().spn_reason_text(indexOf(abi.reasons, reason, 'reason')));
}

export function jointSettings(joint: JointOptions): abi.Loose<abi.SpnJointSettings> {
  checkKeys(joint, ['kind', 'limits', 'motor', 'spring', 'strength', 'collide'], 'a joint');
  const { kind = 'weld', limits, motor, spring, strength, collide } = joint;
  if (motor) checkKeys(motor, ['speed', 'force', 'on'], 'a motor');
  if (spring) checkKeys(spring, ['frequency', 'damping', 'rest'], 'a spring');
  return {
    kind: indexOf(abi.jointKinds, kind, 'kind of joint'),
    limited: limits !== undefined,
    least: limits?.[0],
    most: limits?.[1],
    motorSpeed: motor?.speed,
    motorForce: motor?.force,
    motorOn: motor?.on,
    springFrequency: spring?.frequency,
    springDamping: spring?.damping,
    springRest: spring?.rest,
    strength,
    collide,
  };
}

export function putWeaveable({ snapPoints = [], ...rest }: WeaveableOptions): number {
  checkKeys<WeaveableOptions>(rest, ['snapPoints', 'fixed', 'moveToOrigin', 'thrust'], 'a weaveable');
  for (const point of snapPoints) checkKeys(point, ['position', 'normal', 'tangent', 'kind', 'joint'], 'a snap point');
  const points = snapPoints.map((point) => ({ ...point, kind: api().spn_snap_kind(putText(point.kind ?? '')) }));
  return put(abi.SpnWeaveableDef, {
    ...rest,
    snapPointCount: points.length,
    snapPoints: putAll(abi.SpnSnapPoint, points),
    joints: putAll(
      abi.SpnJointSettings,
      snapPoints.map((point) => jointSettings(point.joint ?? {})),
    ),
  });
}

export function takedownMove(move: TakedownMove): abi.Loose<abi.SpnTakedownMove> {
  checkKeys(move, ['rise', 'room', 'finish', 'times'], 'a takedown');
  const { rise: [leastRise, mostRise] = [-100, 100], room, finish = 'thrown', times } = move;
  const [syncTime, releaseTime, duration] = times ?? [];
  return {
    leastRise,
    mostRise,
    room,
    finish: indexOf(abi.finishes, finish, 'finish'),
    syncTime,
    releaseTime,
    duration,
  };
}

export function putIntent(intent: Intent): number {
  checkKeys(intent, ['move', 'stick', 'aim', 'eye', 'viewYaw', 'pressed', 'held', 'reel'], 'an intent');
  const bits = (buttons: Iterable<Button> = []): number =>
    [...buttons].reduce((sum, button) => sum | buttonBit(button), 0);
  const steering = abi.steerings.indexOf(intent.eye ? 'crosshair' : intent.aim ? 'pointer' : 'stick');
  return put(abi.SpnIntent, { ...intent, steering, buttons: bits(intent.pressed), held: bits(intent.held) });
}

export function actorStatus<Body>(
  own: abi.SpnPlayerStatus,
  bodyOf: (part: number) => Body | undefined,
): ActorStatus<Body> {
  const [target, held, moving, staying, victim] = [
    own.target,
    own.held,
    own.ghostMoving,
    own.ghostStaying,
    own.victim,
  ].map(bodyOf);
  return {
    controlling: bodyOf(own.controlling),
    chest: own.chest,
    heading: own.heading,
    target: target ? { body: target, refusal: reasonOf(own.targetRefusal) } : undefined,
    hold: held
      ? { body: held, center: own.heldCenter, goal: own.heldGoal, snapping: own.snapping, anchored: own.anchored }
      : undefined,
    ghost:
      moving && staying
        ? {
            moving,
            staying,
            pose: own.ghostPose,
            from: own.ghostFrom,
            to: own.ghostTo,
            joint: itemAt(abi.jointKinds, own.ghostJoint),
            axis: own.ghostAxis,
          }
        : undefined,
    ability: own.ability === 1 ? 'claw' : own.ability || undefined,
    slot: itemAt(abi.slotStates, own.slot),
    claw: own.claw === 0 ? undefined : { state: itemAt(abi.clawStates, own.claw), head: own.clawHead },
    carrying: bodyOf(own.carrying),
    takedown: victim
      ? {
          victim,
          syncLimb: bodyOf(own.syncLimb),
          move: own.takedownMove,
          time: own.takedownTime,
          times: [own.syncTime, own.releaseTime, own.takedownDuration],
          attackerFeet: own.attackerFeet,
          victimFeet: own.victimFeet,
        }
      : undefined,
    web: own.webbed || undefined,
    line: own.line || undefined,
    swinging: own.swinging,
    riding: bodyOf(own.riding),
  };
}
