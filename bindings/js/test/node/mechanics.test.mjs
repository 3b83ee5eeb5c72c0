// What the mechanics promise, on Rapier.
import assert from 'node:assert/strict';
import test from 'node:test';
import { findAnchor } from 'spinneret';
import { Game, RAPIER, at, distance, near } from './game.mjs';

const noTurn = { x: 0, y: 0, z: 0, w: 1 };
const goal = (x, y, z) => ({ position: at(x, y, z), rotation: noTurn });

const floors = {
  box: () => undefined,
  mesh: () =>
    RAPIER.ColliderDesc.trimesh(
      Float32Array.of(-50, 0, -50, 50, 0, -50, 50, 0, 50, -50, 0, 50),
      Uint32Array.of(0, 2, 1, 0, 3, 2),
    ),
  'height field': () => RAPIER.ColliderDesc.heightfield(40, 40, new Float32Array(41 * 41), at(40, 1, 40)),
};

for (const [name, floor] of Object.entries(floors)) {
  test(`on a ${name}, a hold is quick and stays level, slides along the floor, and stops at a thin wall`, () => {
    for (const mass of [1, 200]) {
      const game = new Game({}, floor());
      const crate = game.crate(at(3, 0.5, 0), mass);
      game.box(at(3, 2, 6), at(6, 4, 0.02));
      game.play(30);
      game.mechanics.grab(null, crate);
      game.mechanics.setGoal(null, goal(3, 0.3, 3));
      game.play(36);
      near(crate.translation(), at(3, 0.5, 3), 0.03);
      game.mechanics.setGoal(null, goal(3, 2, 3));
      game.play(240);
      near(crate.translation(), at(3, 2, 3), 0.002);
      game.mechanics.setGoal(null, goal(3, 2, 9));
      game.play(60, {}, () => assert.ok(crate.translation().z < 5.51));
      near(crate.translation().z, 5.49, 0.02);
    }
  });
}

test('a compound prop is lowered onto a half-space', () => {
  const game = new Game({}, new RAPIER.ColliderDesc(new RAPIER.HalfSpace(at(0, 1, 0))));
  const halves = [0, 1].map(() => new RAPIER.Cuboid(0.25, 0.5, 0.5));
  const shape = RAPIER.ColliderDesc.compound(halves, [at(-0.3, 0, 0), at(0.3, 0, 0)], [noTurn, noTurn]);
  const prop = game.body(RAPIER.RigidBodyDesc.dynamic(), at(3, 2, 0), shape.setMass(10));
  game.mechanics.addWeaveable(prop);
  game.mechanics.grab(null, prop);
  game.mechanics.setGoal(null, goal(4, 0, 0));
  game.play(90);
  near(prop.translation(), at(4, 0.5, 0), 0.02);
});

test('nobody lifts what they stand on', () => {
  const game = new Game();
  const [low] = [game.crate(at(3, 0.5, 0)), game.crate(at(3, 1.5, 0))];
  game.hero.teleport(game.mechanics, at(3, 2.05, 0));
  game.play(300);
  assert.deepEqual(game.mechanics.grab(game.hero.body, low), { ok: false, reason: 'riding' });
});

test('a wheel is combined by its hub into a hinge, and a held contraption is stiff', () => {
  const game = new Game();
  const crate = game.crate(at(3, 0.5, 0));
  const wheel = game.body(
    RAPIER.RigidBodyDesc.dynamic(),
    at(3, 0.1, 1.5),
    RAPIER.ColliderDesc.cylinder(0.1, 0.4).setMass(5),
  );
  const hub = {
    position: at(0, 0.1, 0),
    normal: at(0, 1, 0),
    joint: { kind: 'hinge', motor: { speed: 90, force: 50 } },
  };
  game.mechanics.addWeaveable(wheel, { snapPoints: [hub] });
  game.mechanics.grab(null, wheel);
  game.play(30);
  assert.equal(game.mechanics.status(null).ghost.joint, 'hinge');
  game.mechanics.combine(null);
  game.play(60);
  assert.deepEqual(
    game.mechanics.links().map((link) => link.kind),
    ['hinge'],
  );
  game.mechanics.setGoal(null, { position: at(3, 3, 3), rotation: wheel.rotation() });
  game.play(60);
  near(wheel.translation(), at(3, 3, 3), 0.02);
  near(distance(wheel.translation(), crate.translation()), 0.6, 0.005);
});

test('hinges keep to limits past half a turn, springs return, and cones hold', () => {
  const game = new Game();
  const [door, piston, lamp] = [0, 3, 6].map((z) => game.crate(at(5, 5, z)));
  const up = at(0, 1, 0);
  game.mechanics.join(null, door, {
    kind: 'hinge',
    at: at(5, 5, 0),
    axis: up,
    limits: [0, 270],
    motor: { speed: 180, force: 200, on: true },
  });
  game.mechanics.join(null, piston, {
    kind: 'slider',
    at: at(5, 5, 3),
    axis: at(1, 0, 0),
    spring: { frequency: 1, damping: 1, rest: 0.5 },
  });
  game.mechanics.join(null, lamp, { kind: 'ball', at: at(5, 7, 6), axis: at(0, -1, 0), limits: [0, 20] });
  lamp.setLinvel(at(6, 0, 0), true);
  game.play(180, {}, () => assert.ok(Math.abs(lamp.translation().x - 5) < 0.73));
  near(2 * Math.acos(door.rotation().w), 1.5 * Math.PI, 0.02);
  near(piston.translation(), at(5.5, 5, 3), 0.01);
});

test('a chain of 2 kg links under 500 kg stretches by at most 2%', () => {
  const game = new Game();
  let above = null;
  for (let i = 0; i < 9; i++) {
    const link = game.crate(at(5, 9.75 - 0.5 * i, 0), i < 8 ? 2 : 500, at(0.2, 0.5, 0.2));
    game.mechanics.join(above, link, { kind: 'ball', at: at(5, 10 - 0.5 * i, 0) });
    above = link;
  }
  game.play(180);
  near(above.translation().y, 5.75, 0.085);
});

test('a joint tells its load, and a weld inside a cluster breaks under its own', () => {
  const game = new Game();
  const crate = game.crate(at(5, 5, 0), 50);
  game.mechanics.join(null, crate, { kind: 'ball', at: at(5, 6, 0), strength: 1000 });
  const [a, b] = [game.crate(at(9, 0.5, 0), 200), game.crate(at(10, 1, 0), 30, at(1, 0.2, 1))];
  game.mechanics.join(a, b, { at: at(9.5, 1, 0), strength: 600 });
  game.play(60);
  for (const link of game.mechanics.links()) near(link.strain, 0.49, 0.05);
  game.box(at(10.2, 1.3, 0), at(0.4, 0.4, 0.4), 45);
  game.play(30);
  assert.ok(game.last('link.broken'));
  assert.equal(game.mechanics.cluster(b).length, 1);
});

test('a line over a table is held by friction, and hauls when that gives way', () => {
  for (const [hanging, slides] of [
    [10, false],
    [40, true],
  ]) {
    const game = new Game();
    game.box(at(5, 4, 0), at(8, 8, 4));
    const [crate, weight] = [
      game.crate(at(4, 8.2, 0), 40, at(1, 0.4, 1)),
      game.crate(at(9.3, 6, 0), hanging, at(0.5, 0.5, 0.5)),
    ];
    game.mechanics.tieLine(crate, weight, { at: at(4.5, 8.1, 0), to: at(9.3, 6.25, 0), over: [at(9.2, 8.2, 0)] });
    game.play(slides ? 60 : 240);
    const [line] = game.mechanics.lines();
    assert.equal(crate.translation().x > 4.05, slides, `${crate.translation().x}`);
    near(
      line.points.slice(1).reduce((sum, point, i) => sum + distance(point, line.points[i]), 0),
      line.length,
      0.01 * line.length,
    );
    if (!slides) near(line.tension, 98, 15);
  }
});

test('a held line reels a crate in, and is then tied to a wall', () => {
  const game = new Game();
  const crate = game.crate(at(9, 0.5, 0));
  game.box(at(0, 2, 5), at(4, 4, 1));
  game.play(5);
  game.play(50, { aim: crate.translation(), pressed: ['line'], reel: 1 });
  assert.ok(crate.translation().x < 6);
  game.play(60, { aim: at(0, 2, 4.5), pressed: ['fasten'] });
  assert.deepEqual(
    game.mechanics.lines().map((line) => line.held),
    [false],
  );
});

test('aim assist finds a beam ahead and above', () => {
  const game = new Game();
  const beam = game.box(at(9, 12, 0), at(1, 1, 20));
  assert.equal(
    findAnchor(game.physics, { chest: at(0, 5, 0), heading: at(1, 0, 0), ignore: [game.hero.body] }).part,
    beam,
  );
});

test('a thrown prop knocks a guard down, who holds together and comes to rest', () => {
  const game = new Game();
  const guard = game.guard(at(8, 0, 0));
  game.crate(at(5, 1.2, 0), 30, at(0.6, 0.6, 0.6)).setLinvel(at(25, 0, 0), true);
  game.play(420);
  assert.equal(game.last('enemy.knockedDown').part, guard.body);
  guard.puppet.limbs.forEach(({ parent, rest }, i) => {
    const limb = guard.limbs[i];
    near(limb.linvel(), at(0, 0, 0), 0.05);
    assert.ok(limb.translation().y > 0);
    if (parent >= 0)
      assert.ok(
        distance(limb.translation(), guard.limbs[parent].translation()) <
          0.2 + distance(rest.position, guard.puppet.limbs[parent].rest.position),
      );
  });
});

test('a ragdoll at 30 m/s keeps its speed, and is stopped by a thin wall', () => {
  const game = new Game();
  const guard = game.guard(at(0, 1, 5));
  game.box(at(9, 3, 5), at(0.1, 6, 9));
  for (const limb of guard.limbs) {
    limb.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
    limb.setLinvel(at(30, 1, 0), true);
  }
  game.play(12);
  near(guard.body.translation().x, 6, 0.1);
  game.play(120, {}, () => assert.ok(guard.poses().every(({ position }) => position.x < 9 && position.y > 0)));
});

test('slow motion gives the same swing, and a pause none', () => {
  const ends = [1, 4].map((slowness) => {
    const game = new Game();
    game.world.timestep = 1 / 60 / slowness;
    game.box(at(6, 14, 0), at(0.4, 0.4, 6));
    game.hero.teleport(game.mechanics, at(0, 6, 0));
    game.play(90 * slowness, { aim: at(6, 13.8, 0), pressed: ['line'] });
    const { feet } = game.hero;
    game.world.timestep = 0;
    game.play(10);
    near(game.hero.feet, feet, 1e-6);
    return feet;
  });
  near(ends[0], ends[1], 0.2);
});

test('a saved game is loaded into another world', () => {
  const [first, second] = [new Game(), new Game()];
  second.box(at(-9, 1, 0), at(1, 1, 1));
  const names = (game, crates) =>
    new Map([['hero', game.hero.body], ...crates.map((crate, i) => [`Kiste ${i} ü`, crate])]);
  const saved = first.mechanics.saveGame(names(first, first.row(2, at(3, 0.5, 0))));
  const crates = [second.crate(at(3, 0.5, 0)), second.crate(at(4, 0.5, 0))];
  assert.throws(() => second.mechanics.loadGame(names(second, crates), saved.subarray(0, 40)), { code: 'badFile' });
  second.mechanics.loadGame(names(second, crates), saved);
  assert.equal(second.mechanics.cluster(crates[0]).length, 2);
});
