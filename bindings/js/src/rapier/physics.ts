// Lends a Rapier world to the mechanics.
import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Backend, Physics } from '../backend.js';
import { SpinneretError, invalid } from '../errors.js';
import { RapierBackend } from './backend.js';
import { Parts, type RapierBody, type RapierModule } from './parts.js';
import { State } from './state.js';

/** Rapier's world and the adapter's own state. It is for one version of both, and not for files. */
export interface RapierSnapshot {
  readonly world: Uint8Array;
  readonly state: object;
  readonly userData: ReadonlyMap<number, unknown>;
}

const lentWorlds = new WeakSet<World>();

/** You go on stepping and using the world as before. Its bodies are what the mechanics are given, and give back. */
export class RapierPhysics implements Physics<RapierBody> {
  readonly #backend = new RapierBackend();
  readonly backend: Backend<RapierBody> = this.#backend;

  /** `rapier` is the module, as in `import RAPIER from '@dimforge/rapier3d-compat'`. */
  constructor(
    readonly rapier: RapierModule,
    world: World,
  ) {
    const module = rapier as Partial<RapierModule> | undefined;
    if (!module?.World || !(world instanceof module.World))
      invalid("Give Rapier's module and one of its worlds: new RapierPhysics(RAPIER, world).");
    if (lentWorlds.has(world)) throw new SpinneretError('duplicate', 'That world has a RapierPhysics already.');
    const state = new State();
    // It may never have been stepped.
    world.forEachCollider((collider) => state.fresh.add(collider.handle));
    this.#lend(world, state);
  }

  /** After `restore`, this is another object. */
  get world(): World {
    return this.#backend.parts.host;
  }

  /** @internal */
  find(handle: number): RigidBody | undefined {
    return this.#backend.parts.withHandle(handle);
  }

  /** Between ticks. */
  save(): RapierSnapshot {
    const userData = new Map(this.world.bodies.getAll().map((body) => [body.handle, body.userData]));
    return { world: this.world.takeSnapshot(), state: structuredClone(this.#backend.parts.state), userData };
  }

  /**
   * Rapier restores into a new world, which is returned; the old one is freed. Handles stay the same, and each body
   * keeps its `userData`. Get your bodies again by `world.getRigidBody(old.handle)`, and make your controllers again.
   */
  restore(snapshot: RapierSnapshot): World {
    const old = this.world;
    const world = this.rapier.World.restoreSnapshot(snapshot.world) as World | null;
    if (!world) invalid('That is no snapshot of this version of Rapier.');
    world.forEachRigidBody((body) => (body.userData = snapshot.userData.get(body.handle)));
    world.forEachCollider((collider) => {
      // Rapier 0.21 gives a restored collider that has no body the first body as its `parent`.
      if (world.colliders.raw.coParent(collider.handle) === undefined) Object.assign(collider, { _parent: null });
    });
    this.#lend(world, structuredClone(snapshot.state) as State);
    old.free();
    return world;
  }

  /** Takes every cluster apart, and leaves the world as it would be without the mechanics. Dispose of those first. */
  dispose(): void {
    const world = this.#backend.giveBack();
    if (world) lentWorlds.delete(world);
  }

  #lend(world: World, state: State): void {
    lentWorlds.add(world);
    this.#backend.lend(new Parts(this.rapier, world, state));
  }
}
