// Plays each mechanic on Rapier, with no window. It exits with 1 if one fails.
// Run it with: node node_modules/spinneret/examples/headless.mjs
import RAPIER from '@dimforge/rapier3d-compat';
import assert from 'node:assert/strict';
import { Mechanics, init } from 'spinneret';
import { Character, Ragdoll, RapierPhysics } from 'spinneret/rapier';

/** @import { EventType, Intent, Limb, Vec3 } from 'spinneret' */

await Promise.all([RAPIER.init(), init()]);

/** @type {(x: number, y: number, z: number) => Vec3} */
const at = (x, y, z) => ({ x, y, z });
/** @type {(a: Vec3, b: Vec3) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const noTurn = { x: 0, y: 0, z: 0, w: 1 };

/** A floor, and a player at the origin. */
class Game {
  physics = new RapierPhysics(RAPIER, new RAPIER.World(at(0, -9.81, 0)));
  mechanics = new Mechanics(this.physics);
  hero = new Character(this.physics);
  /** @type {EventType[]} */
  seen = [];

  constructor() {
    this.box(at(0, -0.5, 0), at(100, 1, 100));
    this.mechanics.addPlayer(this.hero.body);
  }

  /** Without a mass it is fixed. @type {(position: Vec3, size: Vec3, mass?: number) => RAPIER.RigidBody} */
  box({ x, y, z }, size, mass = 0) {
    const { world } = this.physics;
    const desc = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
    const body = world.createRigidBody(desc.setTranslation(x, y, z));
    world.createCollider(RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2).setMass(mass), body);
    return body;
  }

  /** @param {Vec3} position */
  crate(position) {
    const body = this.box(position, at(1, 1, 1), 20);
    this.mechanics.addWeaveable(body);
    return body;
  }

  /** Three capsules on top of each other. `Puppet` in spinneret/three fits limbs to a model. @param {Vec3} feet */
  guard(feet) {
    /** @type {Limb[]} */
    const limbs = [0.3, 0.9, 1.5].map((y, i) => ({
      ...{ name: `limb ${i}`, parent: i - 1, radius: 0.2, halfLength: 0.1, mass: 23, bend: 40, side: 40, twist: 20 },
      ...{ rest: { position: at(0, y, 0), rotation: noTurn }, pivot: at(0, y - 0.3, 0) },
      ...{ twistAxis: at(0, 1, 0), bendAxis: at(1, 0, 0), middle: noTurn },
    }));
    const poses = limbs.map(({ rest }) => ({
      position: at(feet.x, feet.y + rest.position.y, feet.z),
      rotation: noTurn,
    }));
    const guard = new Ragdoll(this.physics, { limbs, chest: 2 }, poses);
    this.mechanics.addEnemy(guard);
    this.mechanics.setCharacter(guard.body, { feet });
    return guard;
  }

  /** The buttons are pressed in the first tick only. @type {(ticks: number, intent?: Intent) => void} */
  play(ticks, intent = {}) {
    const { mechanics, hero } = this;
    for (let tick = 0; tick < ticks; tick++) {
      hero.report(mechanics);
      mechanics.setIntent(hero.body, tick === 0 ? intent : { ...intent, pressed: [] });
      mechanics.beforePhysics();
      hero.move(mechanics);
      this.physics.world.step();
      this.seen.push(...mechanics.afterPhysics().map((event) => event.type));
    }
  }
}

/** @type {Record<string, (game: Game) => void>} */
const plays = {
  'Weave holds a crate and combines it with another'(game) {
    const [held, other] = [game.crate(at(3, 0.5, 0)), game.crate(at(3, 0.5, 4))];
    game.play(30, { aim: held.translation(), pressed: ['weave'] });
    game.play(60, { aim: at(3, 0, 2.5) });
    game.play(60, { aim: at(3, 0, 2.5), pressed: ['combine'] });
    assert.equal(game.mechanics.cluster(held).length, 2);
    assert.ok(Math.abs(distance(held.translation(), other.translation()) - 1) < 0.001);
  },

  'A powered cart drives'(game) {
    const board = game.box(at(0, 0.4, 5), at(2.4, 0.2, 1), 30);
    game.mechanics.addWeaveable(board);
    for (const hub of [at(-1, 0.4, 4.3), at(1, 0.4, 4.3), at(-1, 0.4, 5.7), at(1, 0.4, 5.7)]) {
      const wheel = game.physics.world.createRigidBody(
        RAPIER.RigidBodyDesc.dynamic().setTranslation(hub.x, hub.y, hub.z),
      );
      game.physics.world.createCollider(RAPIER.ColliderDesc.ball(0.4).setMass(5).setFriction(1), wheel);
      game.mechanics.addWeaveable(wheel);
      game.mechanics.join(board, wheel, {
        kind: 'hinge',
        at: hub,
        axis: at(0, 0, -1),
        motor: { speed: 360, force: 100 },
      });
    }
    assert.ok(game.mechanics.power(null, board).ok);
    game.play(180);
    assert.ok(board.translation().x > 6);
  },

  'A weak shelf breaks under a load'(game) {
    const [wall, shelf] = [game.box(at(5, 2, 0), at(1, 4, 2)), game.box(at(4, 2, 0), at(1, 0.1, 1), 10)];
    game.mechanics.addWeaveable(shelf);
    game.mechanics.join(wall, shelf, { at: at(4.5, 2, 0), strength: 600 });
    game.play(60);
    assert.ok(!game.seen.includes('link.broken'));
    game.box(at(3.9, 2.3, 0), at(0.5, 0.5, 0.5), 100);
    game.play(60);
    assert.ok(game.seen.includes('link.broken'));
  },

  'The claw fetches a gem, which is then carried'(game) {
    const gem = game.box(at(9, 0.2, 0), at(0.4, 0.4, 0.4), 2);
    game.mechanics.addCollectible(gem);
    game.mechanics.giveAbility(game.hero.body, 'claw');
    game.play(90, { aim: gem.translation(), pressed: ['ability'] });
    game.play(40, { pressed: ['grab'] });
    assert.equal(game.mechanics.status(game.hero.body).carrying, gem);
    assert.ok(gem.translation().y > 1.8);
  },

  'The claw pulls the player onto a ledge'(game) {
    game.box(at(10, 2, 0), at(4, 4, 4));
    game.play(5);
    game.mechanics.cast(game.hero.body, at(8, 3.7, 0));
    game.play(120);
    assert.ok(game.hero.feet.y > 3.95);
  },

  'A line swings the player across, and up again'(game) {
    game.box(at(6, 14, 0), at(0.4, 0.4, 6));
    game.hero.teleport(game.mechanics, at(0, 6, 0));
    game.play(1, { aim: at(6, 13.8, 0), pressed: ['line'] });
    game.play(180);
    assert.ok(game.hero.feet.x > 11 && game.hero.feet.y > 5.5);
  },

  'A line over a beam lifts the lighter crate'(game) {
    game.box(at(5, 8, 0), at(2, 0.4, 4));
    const [light, heavy] = [game.crate(at(3.9, 0.5, 0)), game.box(at(6.1, 4.5, 0), at(1, 1, 1), 60)];
    game.mechanics.addWeaveable(heavy);
    const over = [at(3.8, 8.4, 0), at(6.2, 8.4, 0)];
    assert.ok(game.mechanics.tieLine(light, heavy, { at: at(3.9, 1, 0), to: at(6.1, 5, 0), over }).ok);
    game.play(360);
    assert.ok(Math.abs(light.translation().y - 4.5) < 0.2);
  },

  'A web pins a guard to a wall'(game) {
    const guard = game.guard(at(6, 0, 0));
    game.box(at(8, 2, 0), at(1, 4, 6));
    game.play(240, { aim: at(6, 1.2, 0), pressed: ['web'] });
    const [web] = game.mechanics.webs();
    assert.ok(guard.limp && web?.locked && web.ties > 0);
    assert.ok(guard.poses().every(({ position }) => position.x > 7));
  },

  'A takedown ends with the guard webbed, and he gets up later'(game) {
    game.mechanics.tune({ web: { lifetime: 3 }, character: { getsUp: 1 } });
    game.guard(at(2, 0, 0));
    game.play(600, { aim: at(2, 1.2, 0), pressed: ['takedown'] });
    const order = game.seen.filter((type) =>
      ['takedown.sync', 'web.attached', 'web.released', 'enemy.gotUp'].includes(type),
    );
    assert.deepEqual(order, ['takedown.sync', 'web.attached', 'web.released', 'enemy.gotUp']);
  },

  'A player possesses a familiar'(game) {
    const familiar = new Character(game.physics, { feet: at(4, 0, 0), height: 0.8 });
    game.mechanics.addFamiliar(familiar.body);
    familiar.report(game.mechanics);
    game.play(5, { aim: at(4, 0.4, 0), pressed: ['possess'] });
    assert.equal(game.mechanics.control(familiar.body).player, game.hero.body);
  },

  'A rollback plays the same again'(game) {
    const crate = game.crate(at(3, 0.5, 0));
    game.crate(at(3, 0.5, 2));
    game.play(20, { aim: crate.translation(), pressed: ['weave'] });
    const saved = { physics: game.physics.save(), mechanics: game.mechanics.save(), hero: game.hero.motion };
    const goOn = () => {
      game.play(60, { aim: at(3, 0, 0.5), pressed: ['combine'] });
      game.play(60, { aim: at(5, 0, 0), pressed: ['throw'] });
      return [game.mechanics.hash(), game.physics.world.getRigidBody(crate.handle).translation()];
    };
    const first = goOn();
    game.physics.restore(saved.physics);
    game.mechanics.restore(saved.mechanics);
    game.hero.motion = saved.hero;
    assert.deepEqual(goOn(), first);
  },
};

for (const [name, play] of Object.entries(plays)) {
  const game = new Game();
  try {
    play(game);
    console.log(`ok    ${name}`);
  } catch (error) {
    console.error(`FAIL  ${name}\n      after ${game.seen.join(', ')}\n`, error);
    process.exitCode = 1;
  }
  game.mechanics.dispose();
  game.physics.world.free();
}
