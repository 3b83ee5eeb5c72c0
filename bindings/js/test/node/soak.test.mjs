// Random play with every button, which is rewound all the time.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Game, RAPIER, at } from './game.mjs';

const buttons =
  'weave weave weave combine combine combine uncombine undo turnLeft raise throw ability grab web takedown power line line fasten freeze'.split(
    ' ',
  );

function arena() {
  const game = new Game({ tuning: { web: { lifetime: 4 }, weave: { allowFreezing: true } } });
  for (const side of [-9, 9]) {
    game.box(at(side, 5, 0), at(1, 10, 19));
    game.box(at(0, 5, side), at(19, 10, 1));
  }
  game.box(at(0, 10.5, 0), at(19, 1, 19));
  game.box(at(0, 5, 2), at(17, 0.3, 0.3));
  const props = [2, 3.2, 4.4].flatMap((x) => [
    game.crate(at(x, 0.5, 2)),
    game.crate(at(x, 0.1, -2), 8, at(0.5, 0.2, 2)),
  ]);
  const corners = Float32Array.of(-0.4, -0.3, -0.4, 0.4, -0.3, -0.4, 0, -0.3, 0.5, 0, 0, 0, 0, 0.5, 0);
  props.push(
    game.body(RAPIER.RigidBodyDesc.dynamic(), at(3, 0.3, 0), RAPIER.ColliderDesc.convexHull(corners).setMass(9)),
  );
  game.mechanics.addWeaveable(props.at(-1));
  props.push(
    game.body(RAPIER.RigidBodyDesc.dynamic(), at(4, 0.1, 0), RAPIER.ColliderDesc.cylinder(0.1, 0.4).setMass(5)),
  );
  const joint = { kind: 'hinge', motor: { speed: 200, force: 40 }, strength: 4000 };
  game.mechanics.addWeaveable(props.at(-1), { snapPoints: [{ position: at(0, 0.1, 0), normal: at(0, 1, 0), joint }] });
  game.mechanics.tieLine(props[0], props[2], {
    at: at(2, 1, 2),
    to: at(3.2, 1, 2.4),
    over: [at(2.5, 5.4, 1.7), at(2.7, 5.4, 2.3)],
  });
  props.push(game.box(at(-2, 0.2, 0), at(0.4, 0.4, 0.4), 2));
  game.mechanics.addCollectible(props.at(-1));
  props.push(game.guard(at(-3, 0, 3)).body);
  return { game, handles: props.map((prop) => prop.handle) };
}

for (let seed = 1; seed <= Number(process.env.SPINNERET_SOAK_GAMES ?? 3); seed++) {
  test(`game ${seed} stays in its arena, and replays exactly after each rollback`, () => {
    const { game, handles } = arena();
    let state = seed * 7919;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const any = (items) => items[Math.floor(random() * items.length)];
    const positions = () => handles.map((handle) => ({ ...game.world.getRigidBody(handle).translation() }));
    game.play(1);
    for (let round = 0; round < 60; round++) {
      if (game.mechanics.status(game.hero.body).slot === 'empty') game.mechanics.giveAbility(game.hero.body, 'claw');
      const aim = random() < 0.85 ? any(positions()) : at(0, 5, 2);
      const intent = {
        aim,
        pressed: [any(buttons)],
        walk: at(random() - 0.5, 0, random() - 0.5),
        jump: random() < 0.1,
        reel: any([0, 0, 1]),
      };
      const saved = game.save();
      const playRound = () => {
        game.play(20, intent);
        return [game.mechanics.hash(), positions(), { ...game.hero.feet }];
      };
      const first = playRound();
      game.restore(saved);
      assert.deepEqual(playRound(), first, `round ${round}: ${intent.pressed}`);
      for (const { x, y, z } of [...positions(), game.hero.feet]) {
        assert.ok(Math.max(Math.abs(x), Math.abs(z)) < 8.6 && y > -0.05 && y < 10, `round ${round}: ${x} ${y} ${z}`);
      }
    }
    assert.ok(new Set(game.events.map((event) => event.type)).size > 12);
  });
}
