// A Rapier world with the mechanics and one player, for tests.
import RAPIER from '@dimforge/rapier3d-compat';
import assert from 'node:assert/strict';
import { Mechanics, init } from 'spinneret';
import { Character, Ragdoll, RapierPhysics } from 'spinneret/rapier';
import { Puppet } from 'spinneret/three';
import { figure } from './figure.mjs';

await Promise.all([RAPIER.init(), init()]);

export { RAPIER };
export const at = (x, y, z) => ({ x, y, z });
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function near(actual, expected, tolerance) {
  const miss = typeof actual === 'number' ? Math.abs(actual - expected) : distance(actual, expected);
  assert.ok(miss <= tolerance, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

export class Game {
  events = [];
  /** Called in each tick, in place of `world.step()`. */
  step = () => this.world.step();

  constructor(options = {}, floor = RAPIER.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0)) {
    this.physics = new RapierPhysics(RAPIER, new RAPIER.World(at(0, -9.81, 0)));
    this.mechanics = new Mechanics(this.physics, options);
    this.floor = this.world.createCollider(floor);
    this.hero = new Character(this.physics);
    this.mechanics.addPlayer(this.hero.body);
  }

  get world() {
    return this.physics.world;
  }

  body(desc, { x, y, z }, collider) {
    const body = this.world.createRigidBody(desc.setTranslation(x, y, z));
    this.world.createCollider(collider, body);
    return body;
  }

  box(position, size, mass = 0) {
    const desc = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
    return this.body(desc, position, RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2).setMass(mass));
  }

  crate(position, mass = 20, size = at(1, 1, 1)) {
    const body = this.box(position, size, mass);
    this.mechanics.addWeaveable(body);
    return body;
  }

  /** Crates in a row along X, welded. */
  row(count, { x, y, z }, mass, size = at(1, 1, 1)) {
    const crates = Array.from({ length: count }, (_, i) => this.crate(at(x + i * size.x, y, z), mass, size));
    this.mechanics.link(crates.slice(1).map((crate, i) => [crates[i], crate]));
    return crates;
  }

  guard(feet, model = figure(), options = {}) {
    const puppet = new Puppet(model, options);
    puppet.position.copy(feet);
    const ragdoll = new Ragdoll(this.physics, puppet, puppet.limbPoses());
    this.mechanics.addEnemy(ragdoll);
    this.mechanics.setCharacter(ragdoll.body, { feet, height: puppet.height, facing: at(0, 0, 1) });
    return Object.assign(ragdoll, { puppet });
  }

  play(ticks, { walk, jump, ...intent } = {}, afterEach = () => undefined) {
    for (let tick = 0; tick < ticks; tick++) {
      this.hero.report(this.mechanics);
      this.mechanics.setIntent(this.hero.body, tick === 0 ? intent : { ...intent, pressed: [] });
      this.mechanics.beforePhysics();
      this.hero.move(this.mechanics, { walk, jump: jump && tick === 0 });
      this.step();
      this.events.push(...this.mechanics.afterPhysics());
      afterEach(tick);
    }
  }

  last(type) {
    return this.events.findLast((event) => event.type === type);
  }

  save() {
    return { physics: this.physics.save(), mechanics: this.mechanics.save(), hero: this.hero.motion };
  }

  restore(saved) {
    this.physics.restore(saved.physics);
    this.mechanics.restore(saved.mechanics);
    this.hero.motion = saved.hero;
  }
}
