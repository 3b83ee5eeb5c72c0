// Names a Rapier world's bodies as parts, and knows which body each moves with.
import type { Collider, ImpulseJoint, RigidBody, Shape, World } from '@dimforge/rapier3d-compat';
import type * as Rapier from '@dimforge/rapier3d-compat';
import { SpinneretError, invalid } from '../errors.js';
import { type Pose, type Vec3, origin, relative, scale, transform, vec } from '../math.js';
import { isLarge } from './shapes.js';
import type { State } from './state.js';

/** What the adapter uses of the module. Any of Rapier's 3D builds has it. */
export type RapierModule = Pick<
  typeof Rapier,
  | 'Ball'
  | 'Collider'
  | 'ColliderDesc'
  | 'ConvexPolyhedron'
  | 'JointData'
  | 'QueryFilterFlags'
  | 'Ray'
  | 'RigidBody'
  | 'RigidBodyDesc'
  | 'RigidBodyType'
  | 'Shape'
  | 'ShapeType'
  | 'World'
>;

/** A rigid body with all its colliders, or a collider that has none. */
export type RapierBody = RigidBody | Collider;

// A handle is an index and a generation, in the bits of a double.
const handleBits = new Float64Array(1);
const handleWords = new Uint32Array(handleBits.buffer);
const indexBits = 18;

/** A part has 31 bits, since callbacks are given signed numbers. It is that index, whether it is a collider's, and enough of the generation to tell a slot's next user by. */
export function partNumber(handle: number, isCollider: boolean): number {
  handleBits[0] = handle;
  const [index = 0, generation = 0] = handleWords;
  if (index + 1 >= 1 << indexBits)
    throw new SpinneretError('full', `The limit is ${(1 << indexBits) - 1} bodies, and as many colliders.`);
  return ((generation << (indexBits + 1)) | ((index + 1) << 1) | Number(isCollider)) & 0x7fffffff;
}

export const poseOf = (body: RapierBody): Pose => ({ position: body.translation(), rotation: body.rotation() });

export function collidersOf(body: RigidBody): Collider[] {
  return Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));
}

export const groupsMeet = (a: number, b: number): boolean => ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

export const isSolid = (collider: Collider): boolean => !collider.isSensor() && collider.isEnabled();

/** The normal is out of `other`, and the impulse along it. */
interface Contact {
  other: Collider;
  point: Vec3;
  normal: Vec3;
  gap: number;
  impulse: number;
}

const largeShapes = new WeakMap<Shape, Shape>();

export class Parts {
  /** The world as it is without its disguise. */
  readonly world: World;

  constructor(
    readonly rapier: RapierModule,
    readonly host: World,
    readonly state: State,
  ) {
    this.world = Object.assign(Object.create(Object.getPrototypeOf(host) as object) as World, host);
    // As a snapshot rounds it, or a replay would differ.
    const get = (): Vec3 => vec(Math.fround(host.gravity.x), Math.fround(host.gravity.y), Math.fround(host.gravity.z));
    Object.defineProperty(this.world, 'gravity', { get });
  }

  /** It makes no call into Rapier, which would fail inside one of Rapier's own callbacks. */
  partOf(body: RapierBody): number {
    if (body instanceof this.rapier.RigidBody) return partNumber(body.handle, false);
    if (!(body instanceof this.rapier.Collider))
      invalid('That is no RigidBody or Collider of the Rapier that RapierPhysics was given.');
    const parent = body.parent();
    return (
      this.state.copies.get(body.handle)?.part ??
      (parent ? partNumber(parent.handle, false) : partNumber(body.handle, true))
    );
  }

  bodyOf(part: number): RapierBody | undefined {
    const index = ((part >>> 1) & ((1 << indexBits) - 1)) - 1;
    if (index < 0) return undefined;
    handleWords.set([index, 0]);
    const isCollider = (part & 1) !== 0;
    const found = (isCollider ? this.world.colliders : this.world.bodies).get(handleBits[0] ?? 0);
    return found && partNumber(found.handle, isCollider) === part ? found : undefined;
  }

  rigidBodyOf(part: number): RigidBody | undefined {
    return (part & 1) === 0 ? (this.bodyOf(part) as RigidBody | undefined) : undefined;
  }

  /** Unlike the world's own call, it does not find another body for a stale handle. */
  withHandle(handle: number | undefined): RigidBody | undefined {
    const body = handle === undefined ? undefined : this.world.bodies.get(handle);
    return body && body.handle === handle ? body : undefined;
  }

  colliderWith(handle: number): Collider | undefined {
    const collider = this.world.colliders.get(handle);
    return collider?.handle === handle ? collider : undefined;
  }

  pose(part: number): Pose | undefined {
    const body = this.bodyOf(part);
    return body && poseOf(body);
  }

  /** The part's cluster, or its own rigid body. */
  moverOf(part: number): RigidBody | undefined {
    const cluster = this.state.clusterOf.get(part);
    return cluster ? this.withHandle(cluster.body) : this.rigidBodyOf(part);
  }

  /** The part's frame in its mover's, or in the world if it has no mover. */
  inMover(part: number): Pose {
    const member = this.state.clusterOf.get(part)?.members.get(part);
    return member?.local ?? (this.rigidBodyOf(part) ? origin : (this.pose(part) ?? origin));
  }

  /** As Rapier has it. The collider's own `shape` misses a change of size, and is another after a restore. */
  shapeOf(collider: Collider): Shape {
    const given = collider.shape;
    const shape = largeShapes.get(given) ?? this.rapier.Shape.fromRaw(this.world.colliders.raw, collider.handle);
    if (isLarge(given)) largeShapes.set(given, shape);
    return shape;
  }

  /** The part's own solid colliders, each with its pose in the part's frame. */
  shapesOf(part: number): { collider: Collider; local: Pose }[] {
    const body = this.bodyOf(part);
    if (!body) return [];
    return (body instanceof this.rapier.RigidBody ? collidersOf(body) : [body]).filter(isSolid).map((collider) => ({
      collider,
      local: {
        position: collider.translationWrtParent() ?? origin.position,
        rotation: collider.rotationWrtParent() ?? origin.rotation,
      },
    }));
  }

  /** All the parts of its cluster, each with its pose in this part's frame. */
  clusterRound(part: number): { part: number; local: Pose }[] {
    const members = this.state.clusterOf.get(part)?.members;
    const own = this.inMover(part);
    return members
      ? [...members].map(([other, { local }]) => ({ part: other, local: relative(own, local) }))
      : [{ part, local: origin }];
  }

  jointsOn(body: RigidBody | undefined): ImpulseJoint[] {
    const handles: number[] = [];
    if (body)
      this.world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => handles.push(handle));
    return handles.map((handle) => this.world.getImpulseJoint(handle));
  }

  /** Rapier has already removed those whose body has gone. */
  removeOwnJoints(handles: readonly number[]): void {
    for (const handle of handles) {
      if (this.world.impulseJoints.contains(handle)) this.world.impulseJoints.remove(handle, true);
      this.state.ownJoints.delete(handle);
    }
  }

  /** Those of the last step, with the colliders that `counts` accepts. */
  contactsOf(collider: Collider, counts: (other: Collider) => boolean = () => true): Contact[] {
    const others: Collider[] = [];
    this.world.contactPairsWith(collider, (other) => others.push(other));
    const pose = poseOf(collider);
    const found: Contact[] = [];
    for (const other of others.filter(counts)) {
      this.world.contactPair(collider, other, (manifold, flipped) => {
        const normal = scale(manifold.normal(), flipped ? 1 : -1);
        const pushes = manifold.numSolverContacts() > 0;
        for (let i = 0; i < manifold.numContacts(); i++) {
          const local = flipped ? manifold.localContactPoint2(i) : manifold.localContactPoint1(i);
          const impulse = pushes ? manifold.contactImpulse(i) : 0;
          if (local)
            found.push({ other, point: transform(pose, local), normal, gap: manifold.contactDist(i), impulse });
        }
      });
    }
    return found;
  }

  /** Rapier's broad phase knows nothing of a move until the next step, so queries test these one by one. */
  moved(body: RigidBody): void {
    for (const collider of collidersOf(body)) this.state.fresh.add(collider.handle);
    this.world.propagateModifiedBodyPositionsToColliders();
  }

  place(body: RigidBody, pose: Pose, wake: boolean): void {
    body.setTranslation(pose.position, wake);
    body.setRotation(pose.rotation, wake);
  }
}
