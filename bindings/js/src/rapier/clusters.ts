// Makes parts one rigid body, while the game's code goes on using the members.
//
// Rapier's colliders cannot change their body. So a cluster is one more body, a compound with copies of them. Each
// member stays as a follower, whose colliders still report contacts but push nothing. What the game does to a follower
// is passed on to the compound before a step, and after it the follower is put where the compound has it.
import type { Collider, ColliderDesc, RigidBody } from '@dimforge/rapier3d-compat';
import type { SpnMember } from '../abi.js';
import {
  type Pose,
  addScaled,
  normalized,
  turnAbout,
  compose,
  distance,
  invert,
  length,
  multiply,
  scale,
  sub,
  transform,
  turnBetween,
  zero,
} from '../math.js';
import { inAxes, massFrameOf, motionOf, pushed, setMotion, velocityAt } from './mass.js';
import { type Parts, collidersOf, poseOf } from './parts.js';
import { relayJoints } from './relays.js';
import { isLarge } from './shapes.js';
import type { Cluster, Follower } from './state.js';
import { Watcher } from './watcher.js';

/** A follower that is this near its place is left alone, since to move it would keep its neighbours awake. */
const tolerance = 1e-4;

const differ = (a: Pose, b: Pose, by = tolerance): boolean =>
  distance(a.position, b.position) > by || turnBetween(a.rotation, b.rotation) > by;

interface Following {
  part: number;
  body: RigidBody;
  local: Pose;
  follower: Follower;
}

export class Clusters {
  private readonly watcher: Watcher;

  constructor(private readonly parts: Parts) {
    this.watcher = new Watcher(parts);
    for (const cluster of parts.state.clusters) {
      for (const { body } of this.followersOf(cluster)) this.watcher.watch(body);
    }
  }

  canJoin(part: number): boolean {
    const body = this.parts.rigidBodyOf(part);
    let links = 0;
    if (body) this.parts.world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, () => links++);
    return links === 0 && this.parts.shapesOf(part).length > 0 && !body?.isSoftFrame();
  }

  join(members: readonly SpnMember[], frame: Pose, anchored: boolean): boolean {
    const { rapier, world, state } = this.parts;
    if (members.some(({ part }) => !this.parts.bodyOf(part) || state.clusterOf.has(part))) return false;
    const bodies = members.map(({ part }) => this.parts.rigidBodyOf(part));
    const rides = bodies.some((body) => body?.isKinematic());
    const fixed = anchored || bodies.some((body) => !body?.isDynamic());
    const desc = rides
      ? rapier.RigidBodyDesc.kinematicPositionBased()
      : fixed
        ? rapier.RigidBodyDesc.fixed()
        : rapier.RigidBodyDesc.dynamic();
    const compound = world.createRigidBody(
      Object.assign(desc, { translation: frame.position, rotation: frame.rotation }),
    );
    const cluster: Cluster = {
      body: compound.handle,
      anchored,
      stale: false,
      settings: '',
      members: new Map(),
      relays: [],
      relayed: '',
    };
    state.ownBodies.add(compound.handle);
    state.clusters.add(cluster);
    members.forEach(({ part, local }, i) => {
      const body = bodies[i];
      state.clusterOf.set(part, cluster);
      cluster.members.set(part, {
        local,
        follower: body?.isDynamic() ? this.copy(part, body, compound, local) : undefined,
      });
    });
    compound.recomputeMassPropertiesFromColliders();
    this.takeSettings(cluster, compound);
    cluster.settings = this.settingsOf(cluster);
    this.takeImpulses(cluster, compound);
    this.follow(cluster);
    this.parts.moved(compound);
    return true;
  }

  split(part: number): void {
    const { world, state } = this.parts;
    const cluster = state.clusterOf.get(part);
    if (!cluster) return;
    const compound = world.getRigidBody(cluster.body);
    for (const { body, follower } of this.followersOf(cluster)) {
      this.watcher.unwatch(body);
      body.setGravityScale(follower.gravityScale, true);
      for (const [handle, groups] of follower.solverGroups) this.parts.colliderWith(handle)?.setSolverGroups(groups);
      body.wakeUp();
      this.parts.moved(body);
    }
    for (const { handle } of collidersOf(compound)) {
      state.copied.delete(state.copies.get(handle)?.original ?? -1);
      state.copies.delete(handle);
    }
    for (const member of cluster.members.keys()) state.clusterOf.delete(member);
    for (const handle of cluster.relays) state.ownJoints.delete(handle);
    state.clusters.delete(cluster);
    state.ownBodies.delete(cluster.body);
    world.removeRigidBody(compound);
  }

  /** Passes on what the game has done to the members. Returns one that has gone, or 0. */
  catchUp(): number {
    let gone = 0;
    for (const cluster of [...this.parts.state.clusters]) {
      const missing = [...cluster.members.keys()].find((part) => !this.parts.bodyOf(part)?.isEnabled());
      gone ||= missing ?? 0;
      const compound = this.parts.world.getRigidBody(cluster.body);
      const moved = this.takeMoves(cluster, compound);
      if (this.takeImpulses(cluster, compound) || moved) this.follow(cluster);
      cluster.stale ||= this.followersOf(cluster).some(
        ({ body, follower }) => body.numColliders() !== follower.colliderCount,
      );
      cluster.stale ||= [...cluster.members].some(
        ([part, { follower }]) => !follower && this.parts.rigidBodyOf(part)?.isDynamic(),
      );
      if (!cluster.stale || missing !== undefined) continue;
      cluster.stale = false;
      if (this.settingsOf(cluster) !== cluster.settings) this.remake(cluster, compound);
    }
    return gone;
  }

  beforeStep(): void {
    this.catchUp();
    for (const cluster of this.parts.state.clusters) {
      const compound = this.parts.world.getRigidBody(cluster.body);
      relayJoints(this.parts, cluster, compound);
      if (compound.isKinematic()) this.ride(cluster, compound);
      if (!compound.isDynamic() || compound.isSleeping()) continue;
      compound.resetForces(false);
      compound.resetTorques(false);
      for (const { body } of this.followersOf(cluster)) {
        const [force, torque] = [body.userForce(), body.userTorque()];
        if (length(force) > 0) compound.addForceAtPoint(force, massFrameOf(body).position, true);
        if (length(torque) > 0) compound.addTorque(torque, true);
      }
    }
  }

  afterStep(): void {
    for (const cluster of this.parts.state.clusters) this.follow(cluster);
  }

  /** Gives each follower the pose and the motion that the compound has for it. */
  follow(cluster: Cluster): void {
    const compound = this.parts.world.getRigidBody(cluster.body);
    const [frame, motion, center] = [poseOf(compound), motionOf(compound), massFrameOf(compound).position];
    const asleep = compound.isFixed() || compound.isSleeping();
    for (const { body, local, follower } of this.followersOf(cluster)) {
      const sleeping = body.isSleeping();
      if (asleep && sleeping && !differ(compose(frame, local), follower.pose)) continue;
      const place = compose(frame, local);
      follower.pose = poseOf(body);
      if (differ(place, follower.pose)) {
        this.parts.place(body, place, false);
        follower.pose = place;
      }
      const velocity = velocityAt(motion, sub(transform(place, body.localCom()), center));
      setMotion(body, { velocity, spin: motion.spin }, sleeping && !asleep);
      // As Rapier has rounded them.
      Object.assign(follower, motionOf(body));
    }
    this.parts.world.propagateModifiedBodyPositionsToColliders();
  }

  private followersOf(cluster: Cluster): Following[] {
    const found: Following[] = [];
    for (const [part, { local, follower }] of cluster.members) {
      const body = follower && this.parts.rigidBodyOf(part);
      if (follower && body) found.push({ part, body, local, follower });
    }
    return found;
  }

  private descOf(collider: Collider, pose: Pose): ColliderDesc {
    const contactForceEvents = 2;
    return Object.assign(new this.parts.rapier.ColliderDesc(this.parts.shapeOf(collider)), {
      translation: pose.position,
      rotation: pose.rotation,
      density: 0,
      friction: collider.friction(),
      restitution: collider.restitution(),
      frictionCombineRule: collider.frictionCombineRule(),
      restitutionCombineRule: collider.restitutionCombineRule(),
      collisionGroups: collider.collisionGroups(),
      solverGroups: collider.solverGroups(),
      activeCollisionTypes: collider.activeCollisionTypes(),
      activeHooks: collider.activeHooks(),
      activeEvents: collider.activeEvents() & contactForceEvents,
      contactForceEventThreshold: collider.contactForceEventThreshold(),
      contactSkin: collider.contactSkin(),
    });
  }

  /** Its whole momentum is then an impulse to take, since it starts from no motion. */
  private copy(part: number, body: RigidBody, compound: RigidBody, place: Pose): Follower {
    const { world, state } = this.parts;
    body.recomputeMassPropertiesFromColliders();
    const follower: Follower = {
      pose: compose(poseOf(compound), place),
      velocity: zero,
      spin: zero,
      gravityScale: body.gravityScale(),
      colliderCount: body.numColliders(),
      solverGroups: new Map(),
    };
    this.parts.shapesOf(part).forEach(({ collider, local }, i) => {
      const desc = this.descOf(collider, compose(place, local));
      if (i === 0) {
        const into = invert(local);
        const axes = multiply(into.rotation, body.principalInertiaLocalFrame());
        desc.setMassProperties(body.mass(), transform(into, body.localCom()), body.principalInertia(), axes);
      }
      const copy = world.createCollider(desc, compound).handle;
      state.copies.set(copy, { part, original: collider.handle });
      state.copied.set(collider.handle, copy);
      follower.solverGroups.set(collider.handle, collider.solverGroups());
      collider.setSolverGroups(0);
    });
    this.parts.place(body, follower.pose, true);
    body.setGravityScale(0, true);
    this.watcher.watch(body);
    return follower;
  }

  private takeSettings(cluster: Cluster, compound: RigidBody): void {
    const bodies = this.followersOf(cluster).map(({ body }) => body);
    const mean = (setting: (body: RigidBody) => number): number =>
      bodies.reduce((sum, body) => sum + setting(body) * body.mass(), 0) / (compound.mass() || 1);
    compound.setGravityScale(
      mean((body) => body.gravityScale()),
      false,
    );
    compound.setLinearDamping(mean((body) => body.linearDamping()));
    compound.setAngularDamping(mean((body) => body.angularDamping()));
    compound.enableCcd(bodies.some((body) => body.isCcdEnabled()));
    compound.setAdditionalSolverIterations(Math.max(0, ...bodies.map((body) => body.additionalSolverIterations())));
    compound.setDominanceGroup(Math.max(-127, ...bodies.map((body) => body.dominanceGroup())));
    compound.userData = bodies.toSorted((a, b) => b.mass() - a.mass())[0]?.userData;
  }

  /** All of the members that the compound was made from, as text. */
  private settingsOf({ members }: Cluster): string {
    return JSON.stringify(
      [...members.keys()].map((part) => {
        const body = this.parts.rigidBodyOf(part);
        body?.recomputeMassPropertiesFromColliders();
        const colliders = this.parts.shapesOf(part).map(({ collider, local }) => {
          const { shape, ...desc } = this.descOf(collider, local) as Pick<ColliderDesc, 'shape'>;
          return [collider.handle, desc, isLarge(shape) || shape];
        });
        const mass = body && [
          body.bodyType(),
          body.numColliders(),
          body.mass(),
          body.localCom(),
          body.principalInertia(),
          body.gravityScale(),
        ];
        const rest = body && [
          body.linearDamping(),
          body.angularDamping(),
          body.isCcdEnabled(),
          body.dominanceGroup(),
          body.additionalSolverIterations(),
        ];
        return [colliders, mass, rest];
      }),
    );
  }

  private takeMoves(cluster: Cluster, compound: RigidBody): boolean {
    for (const [part, { local, follower }] of compound.isFixed() ? cluster.members : []) {
      const pose = follower ? undefined : this.parts.pose(part);
      const frame = pose && compose(pose, invert(local));
      // Far from the origin, rounding alone is more than the usual tolerance.
      if (!frame || !differ(frame, poseOf(compound), 20 * tolerance)) continue;
      this.parts.place(compound, frame, true);
      this.parts.moved(compound);
      return true;
    }
    const moved = this.followersOf(cluster).filter(({ body, follower }) => differ(poseOf(body), follower.pose));
    for (const { body, follower } of moved) follower.pose = poseOf(body);
    const [first] = moved;
    if (!first) return false;
    if (compound.isDynamic()) this.parts.place(compound, compose(first.follower.pose, invert(first.local)), true);
    for (const { body } of moved) body.wakeUp();
    this.parts.moved(compound);
    return true;
  }

  private takeImpulses(cluster: Cluster, compound: RigidBody): boolean {
    const before = motionOf(compound);
    let motion = before;
    for (const { body, follower } of this.followersOf(cluster)) {
      if (body.isSleeping()) continue;
      const [faster, turning] = [sub(body.linvel(), follower.velocity), sub(body.angvel(), follower.spin)];
      if (length(faster) + length(turning) === 0) continue;
      const frame = massFrameOf(body);
      motion = pushed(
        compound,
        motion,
        frame.position,
        scale(faster, body.mass()),
        inAxes(frame, body.principalInertia(), turning),
      );
    }
    if (motion !== before && compound.isDynamic()) setMotion(compound, motion, true);
    return motion !== before;
  }

  private remake(cluster: Cluster, compound: RigidBody): void {
    const members = [...cluster.members].map(([part, { local }]) => ({ part, local }));
    const frame = poseOf(compound);
    this.split(members[0]?.part ?? 0);
    this.join(members, frame, cluster.anchored);
  }

  /** Goes where its kinematic member is going. */
  private ride(cluster: Cluster, compound: RigidBody): void {
    for (const [part, { local }] of cluster.members) {
      const body = this.parts.rigidBodyOf(part);
      if (!body?.isKinematic()) continue;
      const next = compose(nextPoseOf(body, this.parts), invert(local));
      compound.setNextKinematicTranslation(next.position);
      compound.setNextKinematicRotation(next.rotation);
      return;
    }
  }
}

function nextPoseOf(body: RigidBody, { rapier, world }: Parts): Pose {
  if (body.bodyType() === rapier.RigidBodyType.KinematicPositionBased)
    return { position: body.nextTranslation(), rotation: body.nextRotation() };
  const { velocity, spin } = motionOf(body);
  const turn = turnAbout(normalized(spin), length(spin) * world.timestep);
  return {
    position: addScaled(body.translation(), velocity, world.timestep),
    rotation: multiply(turn, body.rotation()),
  };
}
