// The C++ conformance suite, compiled to WebAssembly, on the Rapier adapter.
import RAPIER from '@dimforge/rapier3d-compat';
import assert from 'node:assert/strict';
import test from 'node:test';
import { RapierPhysics } from 'spinneret/rapier';
import { SpnPose, SpnVec3 } from '../../dist/abi.js';
import { Bridge } from '../../dist/callbacks.js';
import { instantiate } from '../../dist/init.js';
import { cornersOf, scale } from '../../dist/math.js';
import { check, load, loadAll, memory, store, word } from '../../dist/native.js';

const triangles = [
  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
];

function colliderOf(shape, half) {
  const corners = Float32Array.from(cornersOf({ min: scale(half, -1), max: half }).flatMap(({ x, y, z }) => [x, y, z]));
  return [
    () => RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z),
    () => RAPIER.ColliderDesc.ball(half.x),
    () => RAPIER.ColliderDesc.capsule(0.001, half.x - 0.001),
    () => RAPIER.ColliderDesc.convexHull(corners),
    () => RAPIER.ColliderDesc.trimesh(corners, Uint32Array.from(triangles)),
  ][shape]();
}

test('Rapier passes the conformance suite', async () => {
  await RAPIER.init();
  let physics;
  let printed = '';
  const instance = await instantiate(new URL('../../../../build-wasm/bin/conformance.wasm', import.meta.url), {
    host: {
      stage_create() {
        check(0);
        physics = new RapierPhysics(RAPIER, new RAPIER.World({ x: 0, y: -9.81, z: 0 }));
        return new Bridge(physics.backend).handle;
      },
      stage_add(shape, sizes, at, mass) {
        const [half, offset] = loadAll(SpnVec3, sizes, 2);
        const { position, rotation } = load(SpnPose, at);
        const desc = mass > 0 ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
        const body = physics.world.createRigidBody(
          desc.setTranslation(position.x, position.y, position.z).setRotation(rotation),
        );
        physics.world.createCollider(
          colliderOf(shape, half).setTranslation(offset.x, offset.y, offset.z).setMass(mass).setFriction(0.6),
          body,
        );
        return physics.backend.partOf(body);
      },
      stage_remove: (part) => physics.world.removeRigidBody(physics.backend.bodyOf(part)),
      stage_step: () => physics.world.step(),
    },
    wasi_snapshot_preview1: {
      fd_write(file, pieces, count, written) {
        const spans = loadAll(word, pieces, 2 * count);
        let size = 0;
        for (let i = 0; i < spans.length; i += 2) {
          printed += new TextDecoder().decode(new Uint8Array(memory().buffer, spans[i], spans[i + 1]));
          size += spans[i + 1];
        }
        store(word, written, size);
        return 0;
      },
    },
  });
  const passed = instance.exports.spn_js_run_conformance();
  check(0);
  assert.ok(passed >= 19, printed);
});
