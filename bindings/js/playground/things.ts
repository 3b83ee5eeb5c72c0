// Keeps each three.js object with its Rapier body. Bodies go by their handles, which outlast a rewind.
import RAPIER from '@dimforge/rapier3d-compat';
import { Mechanics, type Vec3 } from 'spinneret';
import { type RapierBody, RapierPhysics } from 'spinneret/rapier';
import { Group, type Object3D } from 'three';
import { shaded } from './looks.js';

export class Things extends Group {
  readonly physics = new RapierPhysics(RAPIER, new RAPIER.World({ x: 0, y: -9.81, z: 0 }));
  readonly mechanics = new Mechanics(this.physics, {
    tuning: { character: { getsUp: 2 } },
    takedowns: [{}, { rise: [-100, -1], finish: 'hoisted' }, { rise: [0.6, 100], finish: 'pulled' }],
  });
  readonly #objects = new Map<number, Object3D>();
  readonly #moving: [handle: number, Object3D][] = [];

  readonly objectOf = (body: RapierBody): Object3D | undefined => this.#objects.get(body.handle);

  /** Adds an object with a body, which has the object's rotation. */
  put(object: Object3D, { x, y, z }: Vec3, collider?: RAPIER.ColliderDesc, dynamic = false): RAPIER.RigidBody {
    const { world } = this.physics;
    const desc = dynamic
      ? RAPIER.RigidBodyDesc.dynamic().setAngularDamping(0.3).setCcdEnabled(true)
      : RAPIER.RigidBodyDesc.fixed();
    const body = world.createRigidBody(desc.setTranslation(x, y, z).setRotation(object.quaternion));
    if (collider) world.createCollider(collider, body);
    object.position.set(x, y, z);
    this.show(object, [body]);
    if (dynamic) this.#moving.push([body.handle, object]);
    return body;
  }

  /** Adds an object that its owner moves. */
  show(object: Object3D, bodies: readonly RAPIER.RigidBody[]): void {
    this.add(shaded(object));
    for (const body of bodies) this.#objects.set(body.handle, object);
  }

  follow(): void {
    for (const [handle, object] of this.#moving) {
      const body = this.physics.world.getRigidBody(handle);
      const { x, y, z, w } = body.rotation();
      object.position.copy(body.translation());
      object.quaternion.set(x, y, z, w);
    }
  }
}
