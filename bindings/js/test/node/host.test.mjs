// The game's own code goes on working on bodies that are combined.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Game, RAPIER, at, distance, near } from './game.mjs';

const down = at(0, -1, 0);
const noTurn = { x: 0, y: 0, z: 0, w: 1 };

function weightless() {
  const game = new Game();
  game.world.gravity = at(0, 0, 0);
  return game;
}

test('a member is pushed, driven and moved, and the cluster goes with it', () => {
  const game = weightless();
  const [a, b] = game.row(2, at(5, 5, 0), 10);
  a.applyImpulse(at(40, 0, 0), true);
  game.play(1);
  near(b.linvel(), at(2, 0, 0), 1e-4);
  b.addForce(at(-40, 0, 0), true);
  game.play(60);
  near(a.linvel(), at(0, 0, 0), 1e-3);
  b.resetForces(true);
  b.setTranslation(at(0, 9, 9), true);
  game.play(1);
  near(a.translation(), at(-1, 9, 9), 1e-3);
  near(a.collider(0).translation(), a.translation(), 1e-6);
});

test('a push between beforePhysics and the step counts, and so do several steps in a tick', () => {
  const game = weightless();
  const [a, b] = game.row(2, at(5, 5, 0), 10);
  game.step = () => {
    for (let i = 0; i < 2; i++) {
      a.applyImpulse(at(10, 0, 0), true);
      game.world.step();
    }
  };
  game.play(3);
  near(b.linvel(), at(3, 0, 0), 1e-4);
});

test('queries and lists give only the bodies that the game made', () => {
  const game = new Game();
  const crates = game.row(3, at(5, 0.5, 0), 10);
  game.play(30);
  const { world } = game;
  for (const crate of crates) {
    const ray = new RAPIER.Ray({ ...crate.translation(), y: 5 }, down);
    assert.equal(world.castRay(ray, 9, true).collider, crate.collider(0));
    assert.equal(world.castRayAndGetNormal(ray, 9, true, undefined, undefined, undefined, crate).collider, game.floor);
    assert.equal(
      world.castShape(ray.origin, noTurn, down, new RAPIER.Ball(0.1), 0, 9, true).collider,
      crate.collider(0),
    );
    assert.equal(world.projectPoint({ ...ray.origin, y: 1.2 }, true).collider, crate.collider(0));
    const inside = [];
    world.intersectionsWithPoint(crate.translation(), (collider) => inside.push(collider) > 0);
    assert.deepEqual(inside, [crate.collider(0)]);
  }
  const [bodies, touching] = [new Set(), new Set()];
  world.forEachRigidBody((body) => bodies.add(body));
  world.contactPairsWith(game.floor, (collider) => touching.add(collider.parent()));
  assert.ok(bodies.size === 4 && crates.every((crate) => bodies.has(crate) && touching.has(crate)));
  assert.ok([...touching].every((body) => bodies.has(body)));
});

test('a sensor sees each member come and go once, through a combine and a split', () => {
  const game = weightless();
  const [a, b] = [game.crate(at(5, 5, 0)), game.crate(at(6, 5, 0))];
  game.world.createCollider(
    RAPIER.ColliderDesc.cuboid(2, 2, 2)
      .setTranslation(6, 5, 0)
      .setSensor(true)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
  );
  const [queue, seen] = [new RAPIER.EventQueue(true), []];
  game.step = () => {
    game.world.step(queue);
    queue.drainCollisionEvents((first, second, started) =>
      seen.push([[first, second].map((h) => game.world.getCollider(h)?.parent()).find(Boolean), started]),
    );
  };
  game.play(5);
  game.mechanics.link([[a, b]]);
  game.play(5);
  game.mechanics.grab(null, a);
  game.mechanics.uncombine(null);
  game.mechanics.release(null);
  game.play(5);
  game.mechanics.link([[a, b]]);
  a.applyImpulse(at(400, 0, 0), true);
  game.play(60);
  for (const body of [a, b])
    assert.deepEqual(
      seen.filter(([who]) => who === body).map(([, started]) => started),
      [true, false],
    );
  assert.equal(seen.length, 4);
});

test('contact forces and hooks name the member', () => {
  const game = new Game();
  const [a, b] = [game.crate(at(5, 0.6, 0)), game.crate(at(5, 1.6, 0))];
  a.collider(0).setActiveEvents(RAPIER.ActiveEvents.CONTACT_FORCE_EVENTS);
  a.collider(0).setActiveHooks(RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS);
  game.mechanics.link([[a, b]]);
  const [queue, named] = [new RAPIER.EventQueue(true), new Set()];
  let force = 0;
  const filterContactPair = (first, second) => named.add(first).add(second) && RAPIER.SolverFlags.COMPUTE_IMPULSE;
  game.step = () => {
    game.world.step(queue, { filterContactPair, filterIntersectionPair: () => true });
    queue.drainContactForceEvents((event) => {
      named.add(event.collider1()).add(event.collider2());
      force = event.totalForceMagnitude();
    });
  };
  game.play(25);
  near(force, 40 * 9.81, 40);
  assert.deepEqual(named, new Set([game.floor.handle, a.collider(0).handle, b.collider(0).handle]));
  near(b.translation(), at(5, 1.5, 0), 0.01);
});

test("the game's motored hinge on a light member carries and turns the whole cluster", () => {
  const game = new Game();
  const hub = game.crate(at(5, 5, 0), 5);
  const post = game.box(at(5, 5.8, 0), at(1, 1, 1));
  const hinge = game.world.createImpulseJoint(
    RAPIER.JointData.revolute(at(0, -0.8, 0), at(0, 0, 0), at(0, 1, 0)),
    post,
    hub,
    true,
  );
  hinge.setContactsEnabled(false);
  hinge.configureMotorVelocity(1, 1000);
  const arm = game.crate(at(6, 5, 0), 50);
  game.mechanics.link([[hub, arm]]);
  game.play(180);
  near(hub.translation(), at(5, 5, 0), 0.01);
  near(arm.translation().y, 5, 0.02);
  near(arm.angvel().y, 1, 0.05);
  game.world.removeImpulseJoint(hinge, true);
  game.play(30);
  assert.ok(arm.translation().y < 4.2);
});

test("what the game's joints attach comes along in a hold", () => {
  const game = new Game();
  const [crate, trailer] = [game.crate(at(3, 0.5, 0)), game.box(at(3, 0.5, 1.2), at(1, 1, 1), 20)];
  game.world.createImpulseJoint(
    RAPIER.JointData.fixed(at(0, 0, 1.2), noTurn, at(0, 0, 0), noTurn),
    crate,
    trailer,
    true,
  );
  game.mechanics.grab(null, crate);
  game.mechanics.setGoal(null, { position: at(6, 2, 0), rotation: noTurn });
  game.play(45);
  near(trailer.translation(), at(6, 2, 1.2), 0.03);
});

test('each member keeps its groups and settings, and a change counts from the next tick', () => {
  const game = new Game();
  game
    .box(at(5.5, 2, 0), at(4, 0.2, 4))
    .collider(0)
    .setCollisionGroups(0x0002_0002);
  const crates = game.row(2, at(5, 2.7, 0), 10);
  game.play(60);
  near(crates[0].translation().y, 2.6, 0.01);
  assert.deepEqual([crates[0].gravityScale(), crates[0].collider(0).solverGroups() >>> 0], [1, 0xffffffff]);
  for (const crate of crates) crate.collider(0).setCollisionGroups(0x0001_0001);
  game.play(90);
  near(crates[0].translation().y, 0.5, 0.01);
  for (const crate of crates) crate.setGravityScale(-1, true);
  game.play(60);
  near(crates[1].linvel().y, 9.81, 0.2);
});

test('a cluster falls asleep with its members, and wakes with them', () => {
  const game = new Game();
  const crates = game.row(4, at(5, 0.7, 0), 10);
  game.play(400);
  assert.ok(crates.every((crate) => crate.isSleeping()));
  crates[0].applyImpulse(at(0, 100, 0), true);
  game.play(5);
  assert.ok(crates.every((crate) => !crate.isSleeping()) && crates[0].translation().y > 0.7);
});

test('destroying or disabling a member splits the cluster, and its slot can be used again', () => {
  for (const end of [(game, body) => game.world.removeRigidBody(body), (game, body) => body.setEnabled(false)]) {
    const game = new Game();
    const [a, middle, b] = game.row(3, at(3, 0.5, 0), 10);
    game.mechanics.grab(null, middle);
    game.play(10);
    end(game, middle);
    const heir = game.box(at(9, 0.5, 9), at(1, 1, 1), 5);
    game.play(60);
    assert.equal(game.last('weave.released').reason, 'removed');
    assert.deepEqual(
      [a, b, heir].map((body) => game.mechanics.cluster(body).length),
      [1, 1, 0],
    );
    near(a.translation().y, 0.5, 0.01);
  }
});

test('a cluster rides with a kinematic weaveable', () => {
  const game = new Game();
  const lift = game.body(
    RAPIER.RigidBodyDesc.kinematicVelocityBased().setLinvel(0, 1, 0),
    at(5, 2, 0),
    RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5),
  );
  game.mechanics.addWeaveable(lift, { fixed: true });
  const crate = game.crate(at(6, 2, 0));
  game.mechanics.link([[lift, crate]]);
  game.play(60);
  near(crate.translation(), at(6, 3, 0), 0.002);
});

test('bodies work whatever their generation', () => {
  const game = new Game();
  for (let round = 0; round < 9; round++) {
    for (let i = 0; i < 500; i++) game.world.removeRigidBody(game.world.createRigidBody(RAPIER.RigidBodyDesc.fixed()));
    const [a, b] = game.row(2, at(3, 0.5, 2 * round), 10);
    assert.ok(game.mechanics.grab(null, a).ok);
    game.play(20);
    assert.ok(b.translation().y > 0.7);
    game.mechanics.release(null);
  }
});

test('setting what a member already has lets it sleep, and a new collider or type counts', () => {
  const game = new Game();
  const [a, b] = game.row(2, at(5, 0.5, 0), 10);
  game.play(300, {}, () => a.setLinearDamping(0.1));
  assert.ok(b.isSleeping());
  game.world.removeCollider(a.collider(0), true);
  game.world.createCollider(RAPIER.ColliderDesc.ball(0.2).setMass(1), a);
  game.play(200);
  near(b.translation(), at(6, 0.5, 0), 0.01);
  assert.equal(game.mechanics.shootWeb(null, at(5, 0.9, -1), at(5, 0.9, 3)).reason, 'noTarget');

  a.setBodyType(RAPIER.RigidBodyType.Fixed, true);
  game.play(1);
  a.setTranslation(at(5, 3, 0), true);
  game.play(30);
  near(b.translation(), at(6, 3, 0), 0.01);
  a.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
  game.play(90);
  near(b.translation().y, 0.5, 0.01);
});

test("a member's contacts have their impulses", () => {
  const game = new Game();
  const crates = game.row(2, at(5, 0.5, 0), 10);
  game.play(20);
  let sum = 0;
  for (const crate of crates) {
    game.world.contactPair(crate.collider(0), game.floor, (manifold) => {
      for (let i = 0; i < manifold.numContacts(); i++) sum += manifold.contactImpulse(i);
    });
  }
  near(sum, (20 * 9.81) / 60, 0.2);
});

test('a body that a rollback brings back has its userData', () => {
  const game = new Game();
  const crate = Object.assign(game.crate(at(5, 0.5, 0)), { userData: () => 'mesh' });
  const saved = game.save();
  game.world.removeRigidBody(crate);
  game.restore(saved);
  assert.equal(game.world.getRigidBody(crate.handle).userData, crate.userData);
  assert.equal(game.world.getCollider(game.floor.handle).parent(), null);
});

test('disposing leaves the world as it would be without the mechanics', () => {
  const game = new Game();
  const [a, b] = game.row(2, at(5, 3, 0), 10);
  game.mechanics.join(null, a, { kind: 'ball', at: at(5, 3.5, 0) });
  game.play(10);
  const { world } = game;
  game.mechanics.dispose();
  game.physics.dispose();
  assert.deepEqual([world.bodies.len(), world.colliders.len(), world.impulseJoints.len()], [3, 4, 0]);
  assert.ok(!Object.hasOwn(world, 'step') && Object.getPrototypeOf(a) === RAPIER.RigidBody.prototype);
  a.setLinvel(at(-3, 0, 0), true);
  for (let i = 0; i < 120; i++) world.step();
  assert.ok(distance(a.translation(), b.translation()) > 1.5 && a.translation().y < 0.8);
});
