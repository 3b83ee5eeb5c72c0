import assert from 'node:assert/strict';
import test from 'node:test';
import { Game, RAPIER, at, near } from './game.mjs';

const east = at(1, 0, 0);

test('a character stands and walks on a large box without sinking, shaking or stalling', () => {
  const game = new Game();
  game.play(300, {}, () => near(game.hero.feet, at(0, 0, 0), 0.002));
  game.play(300, { walk: at(0.6, 0, 0.8) }, () => near(game.hero.feet.y, 0, 0.003));
  near(game.hero.feet, at(15, 0, 20), 0.1);
});

test('it jumps, climbs stairs and comes down them, and stops at a wall', () => {
  const game = new Game();
  let highest = 0;
  game.play(2);
  game.play(80, { jump: true }, () => (highest = Math.max(highest, game.hero.feet.y)));
  near(highest, 1.2, 0.06);
  for (let step = 0; step < 4; step++) game.box(at(5 + 0.5 * step, 0.3 * step + 0.15, 0), at(6, 0.3, 3));
  game.box(at(7.5, 3, 0), at(1, 6, 3));
  game.play(150, { walk: east });
  near(game.hero.feet, at(6.7, 1.2, 0), 0.03);
  game.play(90, { walk: at(-1, 0, 0) });
  near(game.hero.feet.y, 0, 0.005);
});

test('it walks up a gentle slope and not a steep one', () => {
  for (const [degrees, climbs] of [
    [30, true],
    [62, false],
  ]) {
    const game = new Game();
    const half = (degrees * Math.PI) / 360;
    game.box(at(3, 0, 0), at(20, 0.2, 4)).setRotation({ x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) }, true);
    game.play(90, { walk: east });
    assert.equal(game.hero.feet.y > 1, climbs, `${degrees}: ${game.hero.feet.y}`);
  }
});

test('it rides a kinematic deck, and stands still on a bridge of combined planks', () => {
  const game = new Game();
  const deck = game.body(
    RAPIER.RigidBodyDesc.kinematicVelocityBased().setLinvel(2, 0.5, 0),
    at(0, 1, 0),
    RAPIER.ColliderDesc.cuboid(2, 0.1, 2),
  );
  game.hero.teleport(game.mechanics, at(0, 1.12, 0));
  game.play(120);
  near(game.hero.feet, at(deck.translation().x, deck.translation().y + 0.1, 0), 0.15);

  for (const x of [0, 15]) game.box(at(x, 1, 10), at(1, 2, 2));
  const planks = game.row(16, at(0, 2.05, 10), 5, at(1, 0.1, 1));
  game.hero.teleport(game.mechanics, at(7.5, 2.2, 10));
  game.play(240);
  near(game.hero.feet, at(7.5, 2.1, 10), 0.02);
  near(planks[8].translation().y, 2.05, 0.01);
});

test('it keeps the speed of a swing until it lands', () => {
  const game = new Game();
  game.box(at(10, 20, 0), at(0.4, 0.4, 6));
  game.hero.teleport(game.mechanics, at(0, 10, 0));
  game.play(105, { aim: at(10, 19.8, 0), pressed: ['line'] });
  const { x: speed } = game.hero.motion.velocity;
  assert.ok(speed > 8);
  game.play(30, { pressed: ['line'] });
  near(game.hero.motion.velocity.x, speed, 0.2);
});

test('it passes what its collision groups leave out, and says when it has gone', () => {
  const game = new Game();
  game.hero.body.collider(0).setCollisionGroups(0x0001_0001);
  for (const height of [0.1, 4])
    game
      .box(at(3, height / 2, 0), at(3, height, 3))
      .collider(0)
      .setCollisionGroups(0x0002_0002);
  game.play(60, { walk: east }, () => near(game.hero.feet.y, 0, 0.005));
  near(game.hero.feet.x, 5, 0.1);
  game.hero.dispose();
  const heir = game.box(at(0, 9, 0), at(1, 1, 1));
  game.hero.dispose();
  assert.ok(heir.isValid());
  assert.throws(() => game.hero.feet, /disposed of/);
});
