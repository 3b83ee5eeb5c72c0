// Rays that are cast together must meet what Rapier's own do.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Sheet } from 'spinneret';
import { Game, RAPIER, at, near } from './game.mjs';

const all = (parts) => new Set(parts);
const down = (x, z) => ({ origin: at(x, 3, z), direction: at(0, -1, 0), length: 5 });
const fan = (x) => Array.from({ length: 16 }, (_, i) => down(x + 0.02 * i, 0));

function randomFrom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2 ** 30 - 1;
}

function unit(numbers) {
  const size = Math.hypot(...Object.values(numbers));
  return Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, value / size]));
}

test('a batch finds what single rays do, on every kind of shape and from inside', () => {
  const { ColliderDesc: Desc } = RAPIER;
  const corners = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
  const shapes = [
    Desc.cuboid(0.3, 0.5, 0.7),
    Desc.ball(0.6),
    Desc.capsule(0.6, 0.3),
    Desc.roundCuboid(0.3, 0.4, 0.2, 0.1),
    Desc.cylinder(0.5, 0.4),
    Desc.convexHull(corners),
    Desc.trimesh(corners, Uint32Array.of(0, 1, 2, 1, 2, 3)),
    Desc.heightfield(1, 1, Float32Array.of(0, 0.3, 0.1, 0.6), at(2, 1, 2)),
  ];
  const random = randomFrom(7);
  const point = (x) => at(x + random(), 5 + random(), random());
  const game = new Game();
  const { backend } = game.physics;
  shapes.forEach((shape, i) => {
    const turn = unit({ ...at(random(), random(), random()), w: random() });
    const body = game.body(RAPIER.RigidBodyDesc.fixed().setRotation(turn), at(10 * i, 5, 0), shape);
    game.play(1);
    const rays = Array.from({ length: 1000 }, () => ({
      origin: point(10 * i),
      direction: unit(at(random(), random(), random())),
      length: 1.2 + random(),
    }));
    const together = backend.castRays(rays, all);
    assert.ok(together.filter((hit) => hit?.part === backend.partOf(body)).length > 30, `shape ${i} is hit`);
    rays.forEach((ray, k) => {
      const [alone] = backend.castRays([ray], all);
      assert.equal(together[k]?.part, alone?.part, `shape ${i}, ray ${k}`);
      if (!alone) return;
      near(together[k].point, alone.point, 5e-3);
      // Rapier's own normal on a capsule is from an iteration.
      near(together[k].normal, alone.normal, i === 2 ? 0.1 : 1e-3);
    });
  });
});

test('a batch meets an upright capsule along its axis, and a box along its side', () => {
  const game = new Game();
  game.body(RAPIER.RigidBodyDesc.fixed(), at(4, 1, 0), RAPIER.ColliderDesc.capsule(0.5, 0.25));
  game.box(at(8.5, 0.5, 0), at(1, 1, 1));
  game.play(1);
  const [onCapsule] = game.physics.backend.castRays(fan(4), all);
  const [onBox] = game.physics.backend.castRays(fan(8), all);
  near(onCapsule.point, at(4, 1.75, 0), 1e-6);
  near(onCapsule.normal, at(0, 1, 0), 1e-6);
  near(onBox.point, at(8, 1, 0), 1e-6);
});

test('a batch meets a half-space however far out', () => {
  const game = new Game({}, new RAPIER.ColliderDesc(new RAPIER.HalfSpace(at(0, 1, 0))));
  game.play(1);
  near(game.physics.backend.castRays(fan(20000), all)[0].point, at(20000, 0, 0), 1e-3);
});

test('a batch passes through sensors and what the filter refuses, and names the members of a cluster', () => {
  const game = new Game();
  const { backend } = game.physics;
  const [left, right] = game.row(2, at(4, 0.5, 0), 10);
  game.body(RAPIER.RigidBodyDesc.fixed(), at(4.5, 2, 0), RAPIER.ColliderDesc.ball(0.5).setSensor(true));
  game.play(2);
  const met = (filter) => [...new Set(backend.castRays(fan(4.35), filter).map((hit) => backend.bodyOf(hit.part)))];
  assert.deepEqual(met(all), [left, right]);
  assert.deepEqual(
    met((parts) => new Set(parts.filter((part) => part !== backend.partOf(left)))),
    [game.floor, right],
  );
});

test('a sheet follows a body that has moved since its last rays', () => {
  const game = new Game();
  const box = game.box(at(3, 0.2, 0), at(0.4, 0.4, 0.4));
  game.play(1);
  game.mechanics.shootWeb(game.hero.body, at(3, 0.4, 0));
  game.play(5);
  const sheet = new Sheet();
  const top = () => {
    sheet.update(game.mechanics.webs()[0]);
    return Math.max(...sheet.vertices().filter((_, i) => i % 8 === 1));
  };
  const before = top();
  box.setTranslation(at(3, 0.5, 0), true);
  game.step();
  near(top() - before, 0.3, 0.03);
});
