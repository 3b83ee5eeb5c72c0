// Times the package beside Rapier's step: a player holds one of 200 awake crates, and shoots webs at four guards.
import { Sheet } from 'spinneret';
import { Webs } from 'spinneret/three';
import { BoxGeometry, Mesh, PlaneGeometry } from 'three';
import { Game, RAPIER, at } from './node/game.mjs';

const timed = (work) => {
  const start = performance.now();
  work();
  return 1000 * (performance.now() - start);
};

/** Microseconds for each tick while the webs settle. The physics hooks that run inside the step count as Rapier's. */
function play({ collider, geometry }) {
  const game = new Game({}, collider);
  const { mechanics, hero } = game;
  const crates = Array.from({ length: 200 }, (_, i) =>
    game.crate(at(1.6 * (i % 20), 0.5, 3 + 1.6 * Math.floor(i / 20))),
  );
  const guards = [-9, -3, 3, 9].map((x) => game.guard(at(x, 0, -6)));
  const floor = new Mesh(geometry);
  const webs = new Webs(mechanics, (body) =>
    body === game.floor ? floor : guards.find((guard) => guard.limbs.includes(body))?.puppet,
  );
  const sheets = guards.map(() => new Sheet());
  game.play(30, { aim: crates[0].translation(), pressed: ['weave'] });
  for (const guard of guards) mechanics.shootWeb(hero.body, guard.limbs[guard.chest].translation());
  if (mechanics.webs().length !== guards.length) throw new Error('A web has missed.');
  return Array.from({ length: 60 }, (_, tick) => {
    for (const crate of crates) crate.wakeUp();
    const before = timed(() => {
      hero.report(mechanics);
      mechanics.setIntent(hero.body, { aim: at(Math.sin(tick / 10), 0.5, 2) });
      mechanics.beforePhysics();
    });
    hero.move(mechanics, {});
    const step = timed(() => game.step());
    const after = timed(() => mechanics.afterPhysics());
    for (const guard of guards) guard.puppet.setLimbPoses(guard.poses());
    return {
      "Rapier's step": step,
      'The tick': before + after,
      'One web in three.js, with its threads': timed(() => webs.update()) / guards.length,
      'One sheet on colliders':
        timed(() => mechanics.webs().forEach((web, i) => sheets[i].update(web))) / guards.length,
    };
  });
}

// Rays at a box are met in JavaScript, and rays at a mesh by Rapier.
const plane = new PlaneGeometry(100, 100, 50, 50).rotateX(-Math.PI / 2);
const grounds = {
  'a box': {
    collider: RAPIER.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0),
    geometry: new BoxGeometry(100, 1, 100).translate(0, -0.5, 0),
  },
  'a mesh': {
    collider: RAPIER.ColliderDesc.trimesh(plane.attributes.position.array, Uint32Array.from(plane.index.array)),
    geometry: plane,
  },
};
for (const [name, ground] of Object.entries(grounds)) {
  // The first rounds warm the compiler up.
  const ticks = Array.from({ length: 8 }, () => play(ground))
    .slice(3)
    .flat();
  const median = (key) => ticks.map((tick) => tick[key]).sort((a, b) => a - b)[ticks.length / 2];
  console.log(`\n${`npm package, on ${name}`.padEnd(44)} ${'median, us'.padStart(10)} ${'of a step'.padStart(10)}`);
  for (const key of Object.keys(ticks[0])) {
    const share = median(key) / median("Rapier's step");
    console.log(`${key.padEnd(44)} ${median(key).toFixed(0).padStart(10)} ${share.toFixed(2).padStart(10)}`);
  }
}
