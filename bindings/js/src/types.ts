// What is given to the mechanics. Units are metres, kilograms, seconds and degrees; Y is up.
import type * as abi from './abi.js';
import type { Vec2, Vec3 } from './math.js';
import type { TuningChanges } from './tuning.js';

export type Button = (typeof abi.buttons)[number];
export type JointKind = (typeof abi.jointKinds)[number];
/** Why something ended or was refused. `describe` has words for the player. */
export type Reason = Exclude<(typeof abi.reasons)[number], 'none'>;
/** What came of a command. */
export type Result = { ok: true; reason?: undefined } | { ok: false; reason: Reason };
/** `'claw'`, or a game's own number from 256 up. */
export type Ability = 'claw' | number;

export interface MechanicsOptions<Body> {
  tuning?: TuningChanges;
  /** Memory for all of these is reserved at once. By default 8, 256, 8192, 16384, 4096, 128, 256 and 64. */
  limits?: Partial<
    Record<'players' | 'characters' | 'parts' | 'links' | 'joints' | 'lines' | 'pickups' | 'webs', number>
  >;
  /** Up to 16 moves to choose from. Without any there is one, a throw. */
  takedowns?: readonly TakedownMove[];
  /** A veto. It is also asked for the highlight and the ghost, so give the same answer for the same state. */
  allows?: (
    action: (typeof abi.actions)[number],
    player: Body | undefined,
    part: Body,
    other: Body | undefined,
  ) => boolean;
  /** Whether an actor's queries can find a body at all. */
  accepts?: (part: Body, actor: Body | undefined, purpose: (typeof abi.purposes)[number]) => boolean;
}

/** Of the moves that suit a situation, the one that needs most room is played, and then the narrowest range. */
export interface TakedownMove {
  /** How far above the attacker the victim may stand. */
  rise?: readonly [least: number, most: number];
  /** How much must be free on each side of the pair. */
  room?: number;
  finish?: (typeof abi.finishes)[number];
  /** By default the tuning's. */
  times?: readonly [sync: number, release: number, duration: number];
}

/** What a link lets its second part do: in degrees about the axis, or metres along it, from where it was made. */
export interface JointOptions {
  /** A weld by default. */
  kind?: JointKind;
  /** A ball's second is the half angle of its cone. */
  limits?: readonly [least: number, most: number];
  /** It runs while the contraption is powered, or with `on` from the start. */
  motor?: { speed: number; force: number; on?: boolean };
  spring?: { frequency: number; damping?: number; rest?: number };
  /** It breaks under more newtons, or under their moment at 2 m. */
  strength?: number;
  /** Whether the two bodies still collide with each other. */
  collide?: boolean;
}

/** In the body's own frame. */
export interface SnapPoint {
  position: Vec3;
  normal: Vec3;
  /** The edge that quarter turns count from. */
  tangent?: Vec3;
  /** Points join only their own kind. */
  kind?: string;
  /** The link that a combine by this point makes, about its normal. */
  joint?: JointOptions;
}

export interface WeaveableOptions {
  /** By default those of the box round its colliders. */
  snapPoints?: readonly SnapPoint[];
  /** It never moves, and anchors what joins it. Give it a fixed body. */
  fixed?: boolean;
  /** In a combine it comes to the held side, instead of the held side to it. */
  moveToOrigin?: boolean;
  /** The force on it while it is powered, in its own frame. */
  thrust?: Vec3;
}

export interface CharacterState<Body> {
  feet: Vec3;
  /** Where casts start. This and the size are the tuning's by default. */
  chest?: Vec3;
  radius?: number;
  height?: number;
  /** What it stands on, unless it is in the air. */
  ground?: Body;
  facing?: Vec3;
}

/** What a player wants in one tick. It aims by `aim` if that is given, and otherwise by `stick`. */
export interface Intent {
  /** The walking stick: right and up on the screen. */
  move?: Vec2;
  /** The aiming stick, the same way. */
  stick?: Vec2;
  /** The point under the pointer, from `pick`. With `eye`, any point on the crosshair. */
  aim?: Vec3;
  /** The camera, in first or third person. */
  eye?: Vec3;
  /** Anticlockwise from above. At 0, up on the screen is -Z. */
  viewYaw?: number;
  /** The buttons that went down in this tick. */
  pressed?: Iterable<Button>;
  /** Or those that are down, for the mechanics to find the presses in. */
  held?: Iterable<Button>;
  /** From -1, which lets a line out, to 1. */
  reel?: number;
}

export interface LineOptions {
  /** Its ends in the world: on the first body, and on the second. */
  at: Vec3;
  to: Vec3;
  /** By default it is as taut as it can be. */
  length?: number;
  strength?: number;
  /** Up to 8 points in the open that it is laid through, as above a beam. */
  over?: readonly Vec3[];
}
