// Hides the adapter's own bodies and colliders from the game, and has the adapter called round each step.
//
// Rapier has no way to leave a collider out of queries and events. So these calls are wrapped, on the one world object.
import type { Collider, EventQueue, PhysicsHooks, RigidBody, TempContactForceEvent } from '@dimforge/rapier3d-compat';
import type { Parts } from './parts.js';

type Method = (...args: unknown[]) => unknown;

/** Where the predicate is among each query's arguments. */
const worldQueries = {
  castRay: 7,
  castRayAndGetNormal: 7,
  intersectionsWithRay: 8,
  intersectionWithShape: 7,
  projectPoint: 6,
  projectPointAndGetFeature: 5,
  intersectionsWithPoint: 6,
  castShape: 11,
  intersectionsWithShape: 8,
};

/** Where the function is that each of these calls with every collider or body. */
const worldVisits = {
  collidersWithAabbIntersectingAabb: 2,
  contactPairsWith: 1,
  intersectionPairsWith: 1,
  forEachCollider: 0,
  forEachRigidBody: 0,
  forEachActiveRigidBody: 0,
};

const remembered = 8;

export class Disguise {
  private readonly wrapped = new Map<object, (() => void)[]>();
  /** The copies of the last few steps. A contact ends in the step after its collider has gone, and may be read later. */
  private recent: ReadonlySet<number>[] = [];

  constructor(
    private readonly parts: Parts,
    round: (step: () => void) => void,
  ) {
    const { host, state } = parts;
    for (const [name, index] of Object.entries(worldQueries)) this.filter(host, name, index);
    for (const [name, index] of Object.entries(worldVisits)) {
      this.wrap(host, name, (call, args) => {
        const visit = args[index] as (found: Collider | RigidBody) => unknown;
        return call(...args.with(index, (found: Collider | RigidBody) => this.isOwn(found) || visit(found)));
      });
    }
    this.wrap(host, 'createCollider', (call, args) => {
      const collider = call(...args) as Collider;
      const cluster = state.clusterOf.get(parts.partOf(collider));
      if (cluster) cluster.stale = true;
      state.fresh.add(collider.handle);
      return collider;
    });
    // Only a copy's contacts have impulses.
    this.wrap(host, 'contactPair', (call, args) => {
      const pair = args.slice(0, 2) as Collider[];
      const [a, b] = pair.map((collider) => state.clusterOf.get(parts.partOf(collider)));
      const copyOf = (collider: Collider): Collider =>
        parts.colliderWith(state.copied.get(collider.handle) ?? collider.handle) ?? collider;
      return call(...(a === b ? pair : pair.map(copyOf)), ...args.slice(2));
    });
    const hideFromControllers = (): void => {
      for (const each of host.characterControllers)
        if (!this.wrapped.has(each)) this.filter(each, 'computeColliderMovement', 4);
      for (const each of host.vehicleControllers) if (!this.wrapped.has(each)) this.filter(each, 'updateVehicle', 3);
    };
    hideFromControllers();
    for (const name of ['createCharacterController', 'createVehicleController']) {
      this.wrap(host, name, (call, args) => {
        const controller = call(...args);
        hideFromControllers();
        return controller;
      });
    }
    this.wrap(host, 'step', (call, args) => {
      const [queue, hooks] = args as [EventQueue?, PhysicsHooks?];
      if (queue && !this.wrapped.has(queue)) this.hideEvents(queue);
      round(() => {
        if (queue) this.recent = [new Set(state.copies.keys()), ...this.recent].slice(0, remembered);
        call(queue, hooks && this.onMembers(hooks));
      });
    });
  }

  remove(): void {
    for (const undo of [...this.wrapped.values()].flat()) undo();
    this.wrapped.clear();
  }

  private isOwn(found: Collider | RigidBody): boolean {
    const { rapier, state } = this.parts;
    return found instanceof rapier.Collider ? state.copies.has(found.handle) : state.ownBodies.has(found.handle);
  }

  private wrap(object: object, name: string, wrapper: (call: Method, args: unknown[]) => unknown): void {
    const methods = object as Record<string, Method>;
    const own = Object.getOwnPropertyDescriptor(object, name);
    const call = methods[name]?.bind(object);
    if (!call) return;
    methods[name] = (...args) => wrapper(call, args);
    const undo = (): boolean =>
      own ? Reflect.defineProperty(object, name, own) : Reflect.deleteProperty(object, name);
    this.wrapped.set(object, [...(this.wrapped.get(object) ?? []), undo]);
  }

  private filter(object: object, name: string, index: number): void {
    const { copies } = this.parts.state;
    this.wrap(object, name, (call, args) => {
      const accepts = args[index] as ((collider: Collider) => boolean) | undefined;
      if (copies.size > 0)
        args[index] = (collider: Collider) => !copies.has(collider.handle) && (accepts?.(collider) ?? true);
      return call(...args);
    });
  }

  private readonly original = (handle: number): number => this.parts.state.copies.get(handle)?.original ?? handle;

  /** A member has its own collision events. Only its copy has forces, so those are given the member's handle. */
  private hideEvents(queue: EventQueue): void {
    const wasCopy = (handle: number): boolean => this.recent.some((copies) => copies.has(handle));
    this.wrap(queue, 'drainCollisionEvents', (call, [visit]) =>
      call((a: number, b: number, started: boolean) => wasCopy(a) || wasCopy(b) || (visit as Method)(a, b, started)),
    );
    this.wrap(queue, 'drainContactForceEvents', (call, [visit]) =>
      call((event: TempContactForceEvent) => {
        const [a, b] = [this.original(event.collider1()), this.original(event.collider2())];
        (visit as Method)(Object.assign(Object.create(event) as object, { collider1: () => a, collider2: () => b }));
      }),
    );
  }

  private onMembers(hooks: PhysicsHooks): PhysicsHooks {
    const { copies } = this.parts.state;
    const bodyOf = (collider: number, body: number): number =>
      this.parts.bodyOf(copies.get(collider)?.part ?? 0)?.handle ?? body;
    return {
      filterContactPair: (a, b, bodyA, bodyB) =>
        hooks.filterContactPair(this.original(a), this.original(b), bodyOf(a, bodyA), bodyOf(b, bodyB)),
      filterIntersectionPair: (a, b, bodyA, bodyB) =>
        !copies.has(a) && !copies.has(b) && hooks.filterIntersectionPair(a, b, bodyA, bodyB),
    };
  }
}
