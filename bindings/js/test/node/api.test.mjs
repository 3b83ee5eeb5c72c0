// Errors, events, tuning and the package's own bookkeeping.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Mechanics, Sheet, SpinneretError, TakedownCamera, describe, tunables, warpStrand } from 'spinneret';
import { RapierPhysics } from 'spinneret/rapier';
import { eventTypes, reasons } from '../../dist/abi.js';
import { api } from '../../dist/native.js';
import { Game, RAPIER, at, near } from './game.mjs';

test('a wrong argument throws an error that names it, and changes nothing', () => {
  const game = new Game();
  const { mechanics, hero } = game;
  const crate = game.crate(at(3, 0.5, 0));
  const before = mechanics.hash();
  for (const [wrong, code, message] of [
    [() => new Mechanics(game.world), 'invalid', /need physics/],
    [() => new RapierPhysics(game.world), 'invalid', /RapierPhysics\(RAPIER, world\)/],
    [() => new RapierPhysics(RAPIER, game.world), 'duplicate', /already/],
    [() => new Mechanics(game.physics, { tunning: {} }), 'invalid', /"tunning" is no option/],
    [() => mechanics.tune({ claw: { range: 3 } }), 'invalid', /"range" is no tunable of claw.*reach/],
    [
      () => mechanics.tune({ claw: { reach: 9, speed: -1 } }),
      'invalid',
      /claw.speed takes a number from [\d.]+ to \d+, not -1$/,
    ],
    [() => mechanics.tune({ claw: { reach: '9' } }), 'invalid', /takes a number/],
    [() => mechanics.addWeaveable(crate), 'duplicate', /./],
    [() => mechanics.addWeaveable(crate.handle), 'invalid', /no RigidBody or Collider/],
    [() => mechanics.grab(hero, crate), 'invalid', /no RigidBody or Collider/],
    [() => mechanics.setIntent(crate, {}), 'unknown', /no player/],
    [() => mechanics.setIntent(hero.body, { pressed: ['fire'] }), 'invalid', /"fire" is no button/],
    [() => mechanics.shootWeb(hero.body, [1, 2, 3]), 'invalid', /not finite/],
    [() => mechanics.shootWeb(hero.body), 'invalid', /target/],
    [() => mechanics.join(null, crate, { kind: 'hinge', at: at(0, 0, 0) }), 'invalid', /zero axis/],
    [() => mechanics.on('weave.grabed', () => undefined), 'invalid', /"weave.grabed" is no event/],
    [() => mechanics.beforePhysics(1), 'invalid', /0\.1/],
    [() => mechanics.restore(new Uint8Array(99)), 'invalid', /./],
  ]) {
    assert.throws(
      wrong,
      (error) => error instanceof SpinneretError && error.code === code && message.test(error.message),
      String(wrong),
    );
  }
  assert.equal(mechanics.hash(), before);
  assert.equal(mechanics.tuning().claw.reach, 15);
});

test('a refusal is a result and an event, and a listener can be taken away', () => {
  const game = new Game();
  const anvil = game.crate(at(3, 0.5, 0), 5000);
  const heard = [];
  const stop = game.mechanics.on('weave.refused', ({ reason, actor, part }) =>
    heard.push([describe(reason), actor, part]),
  );
  game.play(1);
  assert.deepEqual(game.mechanics.grab(game.hero.body, anvil), { ok: false, reason: 'tooHeavy' });
  game.play(1);
  stop();
  game.play(1, { aim: anvil.translation(), pressed: ['weave'] });
  assert.deepEqual(heard, [['Too heavy to lift', game.hero.body, anvil]]);
  assert.ok(reasons.slice(1).every((reason) => describe(reason) !== '') && eventTypes.includes('enemy.gotUp'));
});

test("a veto and a filter are asked, and a callback's exception comes out of the call", () => {
  let allows = () => false;
  const game = new Game({
    allows: (...args) => allows(...args),
    accepts: (part, actor, purpose) => purpose !== 'web' || !part.userData,
  });
  const crate = game.crate(at(3, 0.5, 0));
  crate.userData = 'glass';
  assert.equal(game.mechanics.grab(null, crate).reason, 'vetoed');
  assert.equal(game.mechanics.shootWeb(null, crate.translation(), at(0, 0.5, 3)).reason, 'noTarget');
  allows = () => assert.fail('mine');
  assert.throws(() => game.mechanics.grab(null, crate), /mine/);
  allows = () => game.mechanics.reset(crate);
  assert.throws(() => game.mechanics.grab(null, crate), { code: 'busy' });
  allows = (action, player, part) => action === 'grab' && part === crate;
  assert.ok(game.mechanics.grab(null, crate).ok);
});

test('the tuning is shared or an actor’s own, and every tunable is in it', () => {
  const { mechanics, hero } = new Game({ tuning: { claw: { keepOnMiss: false } } });
  mechanics.tune({ weave: { reach: 3.3 } });
  mechanics.tune({ weave: { reach: 20 } }, hero.body);
  assert.deepEqual(
    [mechanics.tuning().weave.reach, mechanics.tuning(hero.body).weave.reach, mechanics.tuning().claw.keepOnMiss],
    [3.3, 20, false],
  );
  mechanics.tune({ weave: { reach: undefined } }, hero.body);
  const tuning = mechanics.tuning(hero.body);
  assert.equal(tuning.weave.reach, 3.3);
  assert.ok(tunables().every(({ group, name }) => tuning[group][name] !== undefined));
  mechanics.tune(tuning);
});

test('disposing frees the memory, and what is used afterwards says so', () => {
  const { physics } = new Game();
  const sizes = Array.from({ length: 40 }, () => {
    const [mechanics, sheet] = [new Mechanics(physics), new Sheet()];
    for (const own of [mechanics, sheet, mechanics]) own.dispose();
    assert.throws(() => mechanics.webs(), /disposed of/);
    return api().memory.buffer.byteLength;
  });
  assert.equal(sizes.at(-1), sizes[0]);
});

test('a sheet on colliders asks the filter once for each batch of rays', () => {
  const game = new Game();
  game.box(at(3, 0.2, 0), at(0.4, 0.4, 0.4));
  game.play(90, { aim: at(3, 0.4, 0), pressed: ['web'] });
  const { backend } = game.physics;
  const { castRays } = backend;
  let [rays, asked] = [0, 0];
  backend.castRays = (batch, filter) => ((rays += batch.length), castRays(batch, (parts) => (asked++, filter(parts))));
  const sheet = new Sheet();
  sheet.update(game.mechanics.webs()[0]);
  assert.deepEqual([rays, asked], [961, 8]);
  near(Math.max(...sheet.vertices().filter((_, i) => i % 8 === 1)), 0.425, 0.02);
});

test('a strand meets its ends, and a takedown’s camera keeps out of a wall', () => {
  const pose = (x, y) => ({ position: at(x, y, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } });
  near(warpStrand([pose(0, 0), pose(1, 0.3), pose(2, 0)], pose(0, 0), pose(2, 1))[2].position, at(2, 1, 0), 1e-4);
  const game = new Game();
  game.box(at(1, 3, 3), at(30, 6, 1));
  const target = at(1, 1.2, 0);
  const takedown = { attackerFeet: at(0, 0, 0), victimFeet: at(2, 0, 0), times: [0.9, 1.6, 2.8] };
  const play = { position: at(-4, 2, 0), target };
  const camera = new TakedownCamera(game.physics, {
    play,
    track: [{ position: at(1, 2, 5), target }],
    takedown,
    ignore: [game.hero.body],
  });
  near(camera.at(0).position, play.position, 1e-3);
  for (let time = 0; time < 2.8; time += 0.1) assert.ok(camera.at(time).position.z < 2.4);
});
