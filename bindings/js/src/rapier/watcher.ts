// Notices the game's changes to a cluster's members, and shows it the two settings that a follower has given up.
import type { Collider, RigidBody } from '@dimforge/rapier3d-compat';
import { type Parts, collidersOf } from './parts.js';
import type { Follower } from './state.js';

type Method = (this: RigidBody | Collider, ...args: unknown[]) => unknown;

const colliderChanges = /^set/;
const bodyChanges = /^(setAdditional|setBodyType|setDominanceGroup|set\w+Damping|enableCcd)/;

export class Watcher {
  private readonly bodyPrototype: object;
  private readonly colliderPrototype: object;

  constructor(private readonly parts: Parts) {
    const followerOf = (own: RigidBody | Collider): Follower | undefined => {
      const part = parts.partOf(own);
      return parts.state.clusterOf.get(part)?.members.get(part)?.follower;
    };
    const change = (own: RigidBody | Collider, name = ''): void => {
      const cluster = parts.state.clusterOf.get(parts.partOf(own));
      if (cluster) cluster.stale = true;
      // A mesh or a hull is too large to be among the settings.
      if (cluster && /^set(Shape|Voxel)/.test(name)) cluster.settings = '';
    };
    const watching = (base: object, names: RegExp): object => {
      const derived = Object.create(base) as Record<string, Method>;
      for (const name of Object.getOwnPropertyNames(base).filter((each) => names.test(each))) {
        const original = derived[name];
        derived[name] = function (...args) {
          change(this, name);
          return original?.apply(this, args);
        };
      }
      return derived;
    };
    this.bodyPrototype = Object.assign(watching(parts.rapier.RigidBody.prototype, bodyChanges), {
      gravityScale(this: RigidBody): number {
        return followerOf(this)?.gravityScale ?? 0;
      },
      setGravityScale(this: RigidBody, gravityScale: number): void {
        Object.assign(followerOf(this) ?? {}, { gravityScale });
        change(this);
      },
    });
    this.colliderPrototype = Object.assign(watching(parts.rapier.Collider.prototype, colliderChanges), {
      solverGroups(this: Collider): number {
        return (
          followerOf(this)?.solverGroups.get(this.handle) ?? parts.rapier.Collider.prototype.solverGroups.call(this)
        );
      },
      setSolverGroups(this: Collider, groups: number): void {
        followerOf(this)?.solverGroups.set(this.handle, groups);
        change(this);
      },
    });
  }

  watch(body: RigidBody): void {
    Object.setPrototypeOf(body, this.bodyPrototype);
    for (const collider of collidersOf(body)) Object.setPrototypeOf(collider, this.colliderPrototype);
  }

  unwatch(body: RigidBody): void {
    Object.setPrototypeOf(body, this.parts.rapier.RigidBody.prototype);
    for (const collider of collidersOf(body)) Object.setPrototypeOf(collider, this.parts.rapier.Collider.prototype);
  }
}
