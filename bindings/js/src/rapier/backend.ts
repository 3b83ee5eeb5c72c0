// The mechanics' calls on one Rapier world.
import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import {
  type SpnAnchor,
  type SpnBodyState,
  type SpnContact,
  type SpnHit,
  type SpnMember,
  type SpnPartJoint,
  type SpnRay,
  type SpnTie,
  jointKinds,
} from '../abi.js';
import type { Backend, Filter } from '../backend.js';
import { invalid } from '../errors.js';
import { type Box, type Pose, type Vec3, addScaled, compose, invert, noTurn, zero } from '../math.js';
import { Clusters } from './clusters.js';
import { Disguise } from './disguise.js';
import { Joints } from './joints.js';
import { Loads } from './loads.js';
import { setMotion, stateOf } from './mass.js';
import { type Parts, type RapierBody, poseOf } from './parts.js';
import { Queries } from './queries.js';
import { Rays } from './rays.js';
import { attachedTo } from './relays.js';

/** All that belongs to one world object. A restored snapshot is a new one. */
class Lent {
  readonly queries: Queries;
  readonly rays: Rays;
  readonly clusters: Clusters;
  readonly joints: Joints;
  readonly loads: Loads;
  readonly disguise: Disguise;

  constructor(readonly parts: Parts) {
    this.queries = new Queries(parts);
    this.rays = new Rays(parts, this.queries);
    this.clusters = new Clusters(parts);
    this.joints = new Joints(parts);
    this.loads = new Loads(parts);
    this.disguise = new Disguise(parts, (step) => this.round(step));
  }

  private round(step: () => void): void {
    const { world, state } = this.parts;
    this.clusters.beforeStep();
    this.joints.refresh();
    for (const body of world.timestep > 0 ? this.loads.beforeStep() : []) state.driven.add(body.handle);
    // Rapier spreads gravity over its substeps, so a body whose velocity cancels it would climb. It gets it all at once.
    const weightless = [...state.driven]
      .map((handle) => this.parts.withHandle(handle))
      .filter((body): body is RigidBody => body?.isDynamic() === true && !state.clusterOf.has(this.parts.partOf(body)))
      .map((body) => ({ body, gravityScale: body.gravityScale() }));
    for (const { body, gravityScale } of weightless) {
      body.setLinvel(addScaled(body.linvel(), world.gravity, gravityScale * world.timestep), false);
      body.setGravityScale(0, false);
    }
    const loosen = this.joints.stiffen();
    try {
      step();
    } finally {
      loosen();
      for (const { body, gravityScale } of weightless) body.setGravityScale(gravityScale, false);
      state.driven.clear();
      state.fresh.clear();
      this.loads.afterStep();
      this.clusters.afterStep();
    }
  }
}

export class RapierBackend implements Backend<RapierBody> {
  private current: Lent | undefined;

  get parts(): Parts {
    return this.lent.parts;
  }

  private get lent(): Lent {
    return this.current ?? invalid('These physics have been disposed of.');
  }

  lend(parts: Parts): void {
    this.current?.disguise.remove();
    this.current = new Lent(parts);
  }

  /** Returns the world, with nothing of ours in it. */
  giveBack(): World | undefined {
    if (!this.current) return undefined;
    const { clusters, joints, disguise, parts } = this.current;
    // A world that has been freed has no bodies.
    if (parts.host.bodies as unknown) {
      joints.clear();
      for (const part of [...parts.state.clusterOf.keys()]) clusters.split(part);
    }
    disguise.remove();
    this.current = undefined;
    return parts.host;
  }

  timestep = (): number => this.parts.world.timestep;
  partOf = (body: RapierBody): number => this.parts.partOf(body);
  bodyOf = (part: number): RapierBody | undefined => this.parts.bodyOf(part);
  pose = (part: number): Pose | undefined => this.parts.pose(part);
  castRays = (rays: readonly SpnRay[], filter: Filter, unchanged = false): (SpnHit | undefined)[] =>
    this.lent.rays.cast(rays, filter, unchanged);
  castSphere = (ray: SpnRay, radius: number, filter: Filter): SpnHit | undefined =>
    this.lent.queries.castSphere(ray, radius, filter);
  bounds = (part: number): Box | undefined => this.lent.queries.bounds(part);
  partsIn = (box: Box, filter: Filter): number[] => this.lent.queries.partsIn(box, filter);
  sweep = (part: number, from: Pose, move: Vec3, filter: Filter): SpnHit | undefined =>
    this.lent.queries.sweep(part, from, move, filter);
  overlap = (part: number, at: Pose, filter: Filter): number => this.lent.queries.overlap(part, at, filter);
  contacts = (part: number, margin: number): SpnContact[] => this.lent.queries.contacts(part, margin);
  attached = (part: number): number[] => attachedTo(this.parts, part);
  canJoin = (part: number): boolean => this.lent.clusters.canJoin(part);
  catchUp = (): number => this.lent.clusters.catchUp();
  setBends = (slot: number, bends: SpnAnchor[]): void => this.lent.joints.setBends(slot, bends);
  jointLoad = (slot: number): { force: Vec3; moment: Vec3 } | undefined => this.lent.loads.loadOf(slot);
  body = (part: number): SpnBodyState | undefined => this.stateOf(part, this.parts.moverOf(part));
  partBody = (part: number): SpnBodyState | undefined => this.stateOf(part, this.parts.rigidBodyOf(part));

  moved(part: number): void {
    const body = this.parts.bodyOf(part);
    if (body instanceof this.parts.rapier.RigidBody) this.parts.moved(body);
    else if (body) this.parts.state.fresh.add(body.handle);
    this.catchUp();
  }

  setVelocity(part: number, velocity: Vec3, spin: Vec3): void {
    const body = this.parts.moverOf(part);
    if (!body?.isDynamic()) return;
    setMotion(body, { velocity, spin }, true);
    this.parts.state.driven.add(body.handle);
    this.follow(part);
  }

  setPose(part: number, pose: Pose): void {
    const body = this.parts.moverOf(part);
    if (!body) return;
    this.parts.place(body, compose(pose, invert(this.parts.inMover(part))), true);
    this.parts.moved(body);
    this.follow(part);
  }

  join(members: readonly SpnMember[], frame: Pose, anchored: boolean): boolean {
    const joined = this.lent.clusters.join(members, frame, anchored);
    this.rejoint();
    return joined;
  }

  split(part: number): void {
    this.lent.clusters.split(part);
    this.rejoint();
  }

  setJoint(slot: number, joint: SpnPartJoint | undefined): void {
    this.lent.joints.set(slot, joint);
    this.lent.loads.forget();
  }

  setTie(slot: number, tie: SpnTie | undefined): void {
    const unused = {
      least: 0,
      motorSpeed: 0,
      motorForce: 0,
      springFrequency: 0,
      springDamping: 0,
      springRest: 0,
      strength: 0,
      motorOn: false,
    };
    this.setJoint(
      -1 - slot,
      tie && {
        a: tie.a,
        b: tie.b,
        onA: { position: tie.onA, rotation: noTurn },
        onB: { position: tie.onB, rotation: noTurn },
        settings: {
          ...unused,
          kind: jointKinds.indexOf('line'),
          limited: true,
          most: Math.max(tie.length, 1e-3),
          collide: true,
        },
        stiff: false,
      },
    );
  }

  addRagdoll(limbs: readonly number[]): void {
    const { ragdolls } = this.parts.state;
    for (const pelvis of ragdolls.keys()) if (!this.parts.bodyOf(pelvis)) ragdolls.delete(pelvis);
    ragdolls.set(limbs[0] ?? 0, limbs);
  }

  setLimp(pelvis: number, limp: boolean): void {
    const { Dynamic, KinematicPositionBased } = this.parts.rapier.RigidBodyType;
    for (const part of this.parts.state.ragdolls.get(pelvis) ?? []) {
      const body = this.parts.rigidBodyOf(part);
      if (!body || body.isDynamic() === limp) continue;
      body.setBodyType(limp ? Dynamic : KinematicPositionBased, true);
      body.recomputeMassPropertiesFromColliders();
      if (!limp) this.parts.place(body, poseOf(body), true);
    }
  }

  private stateOf(part: number, body: RigidBody | undefined): SpnBodyState | undefined {
    if (body) return stateOf(body, this.parts.world.gravity);
    const center = this.parts.pose(part)?.position;
    return center && { mass: 0, center, velocity: zero, spin: zero, gravity: zero };
  }

  private follow(part: number): void {
    const cluster = this.parts.state.clusterOf.get(part);
    if (cluster) this.lent.clusters.follow(cluster);
    this.lent.loads.forget();
  }

  private rejoint(): void {
    this.lent.joints.refresh();
    this.lent.loads.forget();
  }
}
