// The helpers for three.js, without a renderer.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { ClawArm, Highlight, Lines, Puppet, Webs, shapeOf, snapPointsOf } from 'spinneret/three';
import { AnimationMixer, Box3, BoxGeometry, Group, Mesh, Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { figure } from './figure.mjs';
import { Game, at, near } from './game.mjs';

const skinOf = (puppet) => {
  const { positions } = shapeOf(puppet);
  return Array.from({ length: positions.length / 3 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i).add(puppet.position),
  );
};

/** Webs a guard to the floor, and measures the sheet against his skin as it is drawn. */
function expectWebbed(model, options) {
  const game = new Game();
  const guard = game.guard(at(5, 0, 0), model, options);
  const floor = new Mesh(new BoxGeometry(100, 1, 100).translate(0, -0.5, 0));
  const webs = new Webs(game.mechanics, (body) =>
    body === game.floor ? floor : guard.limbs.includes(body) ? guard.puppet : undefined,
  );
  game.play(240, { aim: guard.limbs[guard.chest].translation(), pressed: ['web'] });
  guard.puppet.setLimbPoses(guard.poses());
  webs.update();
  const [{ film, threads }] = webs.children;
  assert.ok(game.mechanics.webs()[0].locked && threads.pieces > 300);
  const skin = skinOf(guard.puppet).filter((_, i, all) => i % Math.ceil(all.length / 500) === 0);
  const outward = new Vector3(0, 1, 0).applyQuaternion(game.mechanics.webs()[0].frame.rotation);
  const gaps = skin.flatMap((point) => {
    const [top] = new Raycaster(point.clone().addScaledVector(outward, 5), outward.clone().negate()).intersectObject(
      film,
    );
    return top ? [5 - top.distance] : [];
  });
  assert.ok(gaps.length > 0.3 * skin.length && Math.min(...gaps) < 0.05);
  assert.ok(
    gaps.filter((gap) => gap < -0.01).length <= 0.01 * gaps.length,
    `it pokes through by ${gaps.filter((gap) => gap < -0.01)} of ${gaps.length}`,
  );
  game.mechanics.releaseWeb(game.mechanics.webs()[0].id);
  webs.update();
  assert.equal(webs.children.length, 0);
}

test('a puppet is stood up from any frame, and drawn by its limbs or by its animation', () => {
  const model = figure();
  model.rotation.set(Math.PI / 2, 0, Math.PI / 2);
  const puppet = new Puppet(model, { height: 1.5 });
  assert.match(puppet.build, /humanoid/);
  const rest = skinOf(puppet);
  const box = new Box3().setFromPoints(rest);
  near(box.min.y, 0, 0.03);
  near(box.max.y, 1.5, 0.03);
  assert.ok(puppet.hands()[0].x > 0.5);
  puppet.setLimbPoses(
    puppet.limbPoses().map(({ position, rotation }) => ({ position: { ...position, x: position.x + 2 }, rotation })),
  );
  skinOf(puppet).forEach((point, i) => near(point, rest[i].clone().setX(rest[i].x + 2), 1e-4));
  puppet.setLimbPoses();
  skinOf(puppet).forEach((point, i) => near(point, rest[i], 1e-4));
});

test('a model that cannot be a puppet says why', () => {
  assert.throws(
    () => new Puppet(Object.assign(new Mesh(new BoxGeometry()), { name: 'crate' })),
    /crate: .*needs a skinned mesh/,
  );
  assert.throws(() => new Puppet(figure().clone()), /SkeletonUtils.clone/);
  assert.throws(() => new Puppet(figure(), { bones: { chest: 'Torso' } }), /no bone "Torso"/);
  assert.throws(() => new Puppet(figure(), { bones: { torso: 'Chest' } }), /torso/);
});

test('a web lies on a skinned mesh', () => expectWebbed(figure()));

const data = process.env.SPINNERET_SAMPLE_DATA ?? '';
test(
  "and on other people's, which are fitted as the C++ fits them",
  { skip: !existsSync(data) && 'no sample data' },
  async (t) => {
    const loader = new GLTFLoader().register(() => ({ name: 'no_textures', loadTexture: () => Promise.resolve(null) }));
    for (const folder of ['characters', 'creatures']) {
      for (const file of readdirSync(join(data, folder))) {
        await t.test(file, async () => {
          const load = () => loader.parseAsync(Uint8Array.from(readFileSync(join(data, folder, file))).buffer, '');
          const [first, second] = [await load(), await load()];
          const puppet = new Puppet(first.scene, { clips: first.animations });
          assert.ok(folder === 'creatures' ? puppet.facing.startsWith('+Z') : puppet.build.startsWith('a humanoid'));
          const mixer = new AnimationMixer(puppet.model);
          if (puppet.clips.idle) mixer.clipAction(puppet.clips.idle).play();
          mixer.update(0.3);
          assert.ok(puppet.limbPoses().every(({ position }) => position.y > 0 && position.y < 1.9));
          expectWebbed(second.scene, { clips: second.animations });
        });
      }
    }
  },
);

test('snap points come from a geometry, or from an object at its scale', () => {
  const highest = (points) => Math.max(...points.map(({ position }) => position.y));
  const geometry = new BoxGeometry().toNonIndexed();
  assert.deepEqual([snapPointsOf(geometry).length, highest(snapPointsOf(geometry))], [6, 0.5]);
  const object = new Group().add(new Mesh(geometry).translateY(0.5)).translateX(9).rotateZ(1);
  object.scale.setScalar(0.5);
  near(highest(snapPointsOf(object)), 0.5, 1e-5);
});

test('the ghost is where a combine ends, and the arm and the line reach their ends', () => {
  const game = new Game();
  const { mechanics, hero } = game;
  const [held] = [game.crate(at(3, 0.5, 0)), game.crate(at(3, 0.5, 2))];
  const mesh = new Mesh(new BoxGeometry());
  const [highlight, arm, lines] = [new Highlight(mechanics, () => mesh), new ClawArm(), new Lines(mechanics)];
  game.play(40, { aim: held.translation(), pressed: ['weave'] });
  mesh.position.copy(held.translation());
  highlight.update(hero.body);
  const ghost = highlight.children.find((child) => child.material === highlight.materials.ghost);
  game.play(1, { aim: at(3, 0, 0), pressed: ['combine'] });
  while (!game.last('weave.combined')) game.play(1, { aim: at(3, 0, 0) });
  near(ghost.getWorldPosition(new Vector3()), held.translation(), 0.005);

  game.play(30, { pressed: ['weave'] });
  game.play(5, { aim: at(-9, 0, 0), pressed: ['line'] });
  lines.update(0, () => at(0, 2, 0));
  const {
    data: { array },
  } = lines.geometry.attributes.head;
  near(new Vector3().fromArray(array), at(0, 2, 0), 1e-4);
  near(new Vector3().fromArray(array, 8 * lines.pieces - 4), at(-9, 0, 0), 0.05);

  mechanics.cast(hero.body, at(0, 9, -9));
  game.play(10);
  arm.update(mechanics.status(hero.body));
  near(arm.children[1].position, mechanics.status(hero.body).claw.head, 0.2);
});
