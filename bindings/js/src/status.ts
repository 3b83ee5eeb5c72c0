// What the mechanics tell. `Body` is the physics' own kind of object. One that has been removed is undefined.
import type * as abi from './abi.js';
import type { Pose, Vec3 } from './math.js';
import type { Ability, JointKind, Reason } from './types.js';

type Group =
  | 'weave'
  | 'possess'
  | 'ability'
  | 'claw'
  | 'carry'
  | 'web'
  | 'takedown'
  | 'enemy'
  | 'events'
  | 'link'
  | 'power'
  | 'line';
export type EventType = Extract<(typeof abi.eventTypes)[number], `${Group}.${string}`>;

export interface MechanicsEvent<Body, Type extends EventType = EventType> {
  type: Type;
  reason: Type extends `${string}.refused` ? Reason : Reason | undefined;
  /** Who did it. */
  actor: Body | undefined;
  part: Body | undefined;
  other: Body | undefined;
  /** Where it happened. */
  pose: Pose;
  /** The id of a web or a line, or the number of an ability. */
  value: number;
}

/** What the mechanics ask of a character in this tick. */
export interface CharacterControl<Body> {
  /** The body of the player whose stick moves it. */
  player: Body | undefined;
  /** It must not walk, jump or turn. */
  locked: boolean;
  /** If there is one, move the character by it, with collision. */
  velocity: Vec3 | undefined;
  gravityOff: boolean;
  facing: Vec3 | undefined;
  /** It should not collide with this. */
  carrying: Body | undefined;
  /** While an enemy rises, how far it has got: above 0, and 1 in the last tick. */
  gettingUp: number;
}

/** The result of a combine, shown beforehand. */
export interface Ghost<Body> {
  moving: Body;
  staying: Body;
  /** Where `moving` would end up. Its cluster goes with it. */
  pose: Pose;
  /** The two snap points now. */
  from: Vec3;
  to: Vec3;
  joint: JointKind;
  axis: Vec3;
}

export interface ActorStatus<Body> {
  /** A player's own body, or a familiar. */
  controlling: Body | undefined;
  chest: Vec3;
  heading: Vec3;
  /** What the `weave` button would grab, or be refused. */
  target: { body: Body; refusal: Reason | undefined } | undefined;
  hold: { body: Body; center: Vec3; goal: Vec3; snapping: boolean; anchored: boolean } | undefined;
  ghost: Ghost<Body> | undefined;
  ability: Ability | undefined;
  slot: (typeof abi.slotStates)[number];
  claw: { state: (typeof abi.clawStates)[number]; head: Vec3 } | undefined;
  carrying: Body | undefined;
  takedown: TakedownStatus<Body> | undefined;
  /** The id of the web that it is struggling in. */
  web: number | undefined;
  /** The id of the line that it holds. */
  line: number | undefined;
  /** When this ends, the character should keep its velocity until it lands. */
  swinging: boolean;
  /** A part of the contraption that it steers. */
  riding: Body | undefined;
}

export interface TakedownStatus<Body> {
  victim: Body;
  /** Where strands end. */
  syncLimb: Body | undefined;
  /** An index into the `takedowns` option. */
  move: number;
  time: number;
  times: [sync: number, release: number, duration: number];
  attackerFeet: Vec3;
  victimFeet: Vec3;
}

/** What a button would do now. */
export interface Preview<Body> {
  refusal: Reason | undefined;
  part: Body | undefined;
  point: Vec3;
}

export interface LinkStatus<Body> {
  a: Body | undefined;
  b: Body | undefined;
  kind: JointKind;
  at: Vec3;
  axis: Vec3;
  /** Its load, as a share of its strength. */
  strain: number;
  running: boolean;
}

export interface LineStatus<Body> {
  id: number;
  actor: Body | undefined;
  /** Undefined while the actor holds that end. */
  a: Body | undefined;
  b: Body | undefined;
  held: boolean;
  length: number;
  tension: number;
  /** From end to end, by way of its bends. */
  points: Vec3[];
}

/** A blanket, to fit a `Sheet` to. */
export interface BlanketStatus {
  /** +Y is off the surface. */
  readonly frame: Pose;
  /** It has stopped looking for surfaces, and follows those that it has. */
  readonly locked: boolean;
  readonly age: number;
  /** From 0 to 1: how near it is to expiring or being torn. */
  readonly wear: number;
  /** Row by row, with +Y off the surface and +X along the row. */
  joints(): Pose[];
  /** Without meshes it is fitted to the colliders. @internal */
  fit(sheet: number, meshes?: number, count?: number): number;
}

export interface WebStatus<Body> extends BlanketStatus {
  id: number;
  actor: Body | undefined;
  /** What was hit, and what that is stuck to. */
  target: Body | undefined;
  surface: Body | undefined;
  ties: number;
  timeLeft: number;
  /** Where the thread is stuck that a hoisted enemy hangs on. */
  hungFrom: Vec3 | undefined;
}
