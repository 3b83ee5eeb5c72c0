// What the mechanics ask of a physics engine. spinneret/physics.hpp says what each call must do.
import type { SpnAnchor, SpnBodyState, SpnContact, SpnHit, SpnMember, SpnPartJoint, SpnRay, SpnTie } from './abi.js';
import type { Box, Pose, Vec3 } from './math.js';

/** Keeps those of the parts that a query may find. All are asked about in one call. */
export type Filter = (parts: readonly number[]) => ReadonlySet<number>;

export interface Queries<Body> {
  /** The number that names a body to the mechanics. It throws for what is no body. */
  partOf(body: Body): number;
  bodyOf(part: number): Body | undefined;
  /** `unchanged` promises that nothing has moved since the last rays were cast. */
  castRays(rays: readonly SpnRay[], filter: Filter, unchanged?: boolean): (SpnHit | undefined)[];
  pose(part: number): Pose | undefined;
}

export interface Backend<Body> extends Queries<Body> {
  /** Of the next step, in seconds. */
  timestep(): number;
  /** The game has moved the part at a stroke. */
  moved(part: number): void;

  castSphere(ray: SpnRay, radius: number, filter: Filter): SpnHit | undefined;
  body(part: number): SpnBodyState | undefined;
  partBody(part: number): SpnBodyState | undefined;
  bounds(part: number): Box | undefined;
  partsIn(box: Box, filter: Filter): number[];
  sweep(part: number, from: Pose, move: Vec3, filter: Filter): SpnHit | undefined;
  overlap(part: number, at: Pose, filter: Filter): number;
  contacts(part: number, margin: number): SpnContact[];
  attached(part: number): number[];
  setVelocity(part: number, velocity: Vec3, spin: Vec3): void;
  setPose(part: number, pose: Pose): void;

  canJoin(part: number): boolean;
  join(members: readonly SpnMember[], frame: Pose, anchored: boolean): boolean;
  split(part: number): void;
  catchUp(): number;
  setTie(slot: number, tie: SpnTie | undefined): void;
  setJoint(slot: number, joint: SpnPartJoint | undefined): void;
  setBends(slot: number, bends: SpnAnchor[]): void;
  jointLoad(slot: number): { force: Vec3; moment: Vec3 } | undefined;

  /** `limbs` begin with the pelvis. */
  addRagdoll(limbs: readonly number[]): void;
  setLimp(pelvis: number, limp: boolean): void;
}

/** Something to cast rays at, such as `RapierPhysics` or `MeshSurfaces`. How it does so is not public. */
export interface Surfaces<Body> {
  readonly backend: Queries<Body>;
}

/** A whole physics world, such as `RapierPhysics`. */
export interface Physics<Body> extends Surfaces<Body> {
  readonly backend: Backend<Body>;
}
