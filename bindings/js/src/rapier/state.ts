// All that the adapter keeps between ticks. It is plain data with handles in it, so a snapshot is a copy.
import type { SpnAnchor, SpnPartJoint } from '../abi.js';
import type { Pose, Vec3 } from '../math.js';

export interface Motion {
  velocity: Vec3;
  spin: Vec3;
}

/** A dynamic body that is in a cluster. The compound has copies of its colliders, and it only goes along. */
export interface Follower extends Motion {
  /** With the motion, as the adapter last left it. Any difference is the game's doing. */
  pose: Pose;
  gravityScale: number;
  colliderCount: number;
  /** Those of each collider, which has none while it is copied. */
  solverGroups: Map<number, number>;
}

export interface Cluster {
  /** The compound. */
  body: number;
  anchored: boolean;
  /** The game has set something on a member. If that has changed the `settings`, the compound is made again. */
  stale: boolean;
  settings: string;
  members: Map<number, { local: Pose; follower?: Follower }>;
  /** Our joints that make the game's own joints on members act on the compound, and a list of those. */
  relays: number[];
  relayed: string;
}

export interface JointRecord {
  joint: SpnPartJoint;
  bends: SpnAnchor[];
  /** Rapier's joints, and what they were made for. */
  handles: number[];
  madeFor: string;
  /** Of a line that Rapier has no joint for: its last force. */
  force?: Vec3;
}

export class State {
  clusters = new Set<Cluster>();
  /** By part. */
  clusterOf = new Map<number, Cluster>();
  /** By the handle of a compound's collider: the member, and the handle of its own. */
  copies = new Map<number, { part: number; original: number }>();
  /** The handle of each copy, by its original's. */
  copied = new Map<number, number>();
  /** The handles of our own rigid bodies. */
  ownBodies = new Set<number>();
  /** A fixed body at the origin, for joints to the world. */
  ground?: number;
  ownJoints = new Set<number>();
  /** By slot. Ties are in the slots below 0. */
  joints = new Map<number, JointRecord>();
  /** What the last step did to each body on a bent line, by its handle, per second. */
  drift = new Map<number, Motion>();
  /** Colliders that have been made or moved since the last step. */
  fresh = new Set<number>();
  /** Bodies whose velocity the mechanics have set for the next step. */
  driven = new Set<number>();
  /** The limbs of each enemy, by its pelvis. */
  ragdolls = new Map<number, readonly number[]>();
}
