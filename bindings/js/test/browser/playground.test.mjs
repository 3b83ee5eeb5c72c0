// Plays the built site with real keys and clicks, tick by tick. Its pictures go to build/pictures.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { Mesh, MeshStandardMaterial, TorusKnotGeometry } from 'three';
import { figure } from '../node/figure.mjs';
import { launch, open, root, serve } from './browser.mjs';
import { glbOf } from './glb.mjs';

let browser, site, page;

before(async () => {
  [browser, site] = await Promise.all([launch(), serve(join(root, 'build/playground'))]);
  page = await open(browser, `${site.url}?paused`);
  await page.click('#play');
  await page.waitForSelector('#cover', { state: 'hidden' });
});

after(() => Promise.all([browser.close(), site.close()]));

const advance = (ticks) =>
  page.evaluate((count) => Array.from({ length: count }, () => playground.advance(1 / 60)).flat(), ticks);
const feet = () => page.evaluate(() => ({ ...playground.sandbox.hero.feet }));
const guard = (index, limb = 0) =>
  page.evaluate(([i, k]) => ({ ...playground.sandbox.guards.at(i).ragdoll.limbs[k].translation() }), [index, limb]);

async function lookAt(point) {
  await page.evaluate(({ x, y, z }) => {
    const { camera, sandbox } = playground;
    for (let i = 0; i < 30; i++) {
      const { eye } = camera.aim(sandbox);
      camera.yaw = Math.atan2(eye.x - x, eye.z - z);
      camera.pitch = Math.atan2(y - eye.y, Math.hypot(eye.x - x, eye.z - z));
    }
  }, point);
}

async function press(key, ticks) {
  if (key === 'left' || key === 'right')
    await page.mouse.down({ button: key }).then(() => page.mouse.up({ button: key }));
  else await page.keyboard.press(key);
  return advance(ticks);
}

async function hold(key, ticks) {
  await page.keyboard.down(key);
  const events = await advance(ticks);
  await page.keyboard.up(key);
  return events;
}

async function picture(name) {
  await page.evaluate(() => [0, 1].forEach(() => playground.draw(0.2)));
  await page.picture(name);
}

async function drop(name, bytes) {
  await page.evaluate(
    ([fileName, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.fromBase64(text)], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
  await page.waitForFunction(() => !document.getElementById('message').textContent.startsWith('Reading'));
  return page.textContent('#message');
}

/** Each starts afresh, with the player at `place` if there is one. */
function play(name, place, steps) {
  test(name, async () => {
    await press('0', 1);
    if (place)
      await page.evaluate((to) => playground.sandbox.hero.teleport(playground.sandbox.things.mechanics, to), place);
    await advance(10);
    await steps();
    page.check();
  });
}

const includes = (events, type) => assert.ok(events.includes(type), `no ${type} among ${events}`);

play('Weave grabs a crate, combines it, and the lesson moves on', undefined, async () => {
  await picture('start');
  await lookAt({ x: 0.6, y: 0.5, z: 8 });
  includes(await press('left', 20), 'weave.grabbed');
  await lookAt({ x: 2, y: 0.8, z: 8 });
  await advance(40);
  await picture('weave');
  assert.match(await page.textContent('#lesson'), /combine them with F/);
  includes(await press('f', 40), 'weave.combined');
});

play('a web pins a guard to the wall, and he gets up once it has gone', { x: -4, y: 0, z: 5.6 }, async () => {
  await lookAt(await guard(0, 2));
  includes(await press('right', 200), 'web.locked');
  assert.ok((await guard(0)).z < 1.4);
  await picture('web');
  assert.match(await page.textContent('#lesson'), /Fetch it with the claw/);
  await page.evaluate(() =>
    playground.sandbox.things.mechanics.releaseWeb(playground.sandbox.things.mechanics.webs()[0].id),
  );
  includes(await advance(500), 'enemy.gotUp');
});

play('the claw fetches a gem, and pulls the player onto the terrace', { x: -7, y: 0, z: 13 }, async () => {
  await lookAt({ x: -13, y: 1.7, z: 11 });
  includes(await press('q', 18), 'claw.caught');
  await picture('claw');
  await advance(60);
  await lookAt({ x: -13.9, y: 4.3, z: 12 });
  includes(await press('q', 100), 'claw.mantled');
  assert.ok((await feet()).y > 4.4);
});

play('a line swings the player under a beam', { x: 0, y: 7, z: 6 }, async () => {
  await lookAt({ x: 0, y: 14.2, z: -4 });
  includes(await press('e', 50), 'line.attached');
  await lookAt({ x: 0, y: 8, z: -20 });
  await picture('line');
  await advance(130);
  const { y, z } = await feet();
  assert.ok(y > 4 && z < -12, `${y} ${z}`);
});

play('the cart is powered, and carries its rider', { x: 6.5, y: 0.7, z: 10 }, async () => {
  await advance(20);
  includes(await press('v', 60), 'power.on');
  await picture('cart');
  const { y, z } = await feet();
  assert.ok(y > 0.5 && z < 8, `${y} ${z}`);
});

play('a takedown ends with the guard webbed', { x: 2, y: 0, z: -5.8 }, async () => {
  await lookAt(await guard(1, 2));
  includes(await press('c', 65), 'takedown.sync');
  await picture('takedown');
  includes(await advance(150), 'web.attached');
});

play('time slows down and runs back', undefined, async () => {
  const start = await feet();
  await press('1', 1);
  await hold('d', 60);
  assert.ok(Math.abs((await feet()).x - start.x - 1.25) < 0.1);
  await press('1', 1);
  await hold('2', 60);
  assert.ok(Math.abs((await feet()).x - start.x) < 0.01);
});

play('a gamepad walks, looks, grabs and combines, and the prompts name its buttons', undefined, async () => {
  const pad = async (ticks, button, axes = [0, 0, 0, 0]) => {
    const buttons = Array.from({ length: 16 }, (_, i) => ({ pressed: i === button }));
    await page.evaluate((state) => (navigator.getGamepads = () => [null, state]), {
      mapping: 'standard',
      buttons,
      axes,
    });
    return advance(ticks);
  };
  await pad(12, -1, [0, -1, 0, 0]);
  assert.ok((await feet()).z < 13.1);
  await lookAt({ x: 0.6, y: 0.6, z: 8 });
  includes(await pad(20, 7), 'weave.grabbed');
  await pad(4, -1, [0, 0, 1, 0]);
  await pad(30);
  await picture('gamepad');
  assert.match(await page.textContent('#prompts'), /X Combine/);
  includes(await pad(40, 2), 'weave.combined');
  await pad(1);
});

play('a bad file gets a message, in which its name stays text', undefined, async () => {
  const whole = await glbOf(figure());
  const elsewhere = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  };
  elsewhere.accessors = [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] },
  ];
  Object.assign(elsewhere, {
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `${site.url}other.bin` }],
  });
  const name = '<b>bold</b>.glb';
  for (const [bytes, cause] of [
    ['', /it is empty/],
    ['not a model', /not a whole glTF 2 model/],
    [whole.subarray(0, whole.length / 2), /not a whole glTF 2 model/],
    ['{"asset": {"version": "2.0"}}', /no triangles/],
    [JSON.stringify(elsewhere), /needs another file, ".*other.bin"/],
  ]) {
    const message = await drop(name, bytes);
    assert.ok(message.startsWith(`${name} cannot be used`), message);
    assert.match(message, cause);
  }
  assert.equal(await page.locator('#message *').count(), 0);
  await picture('bad-file');
});

play('a dropped skinned model is webbed', { x: 0, y: 0, z: 18 }, async () => {
  assert.match(await drop('my hero.glb', await glbOf(figure())), /^my hero.glb is a guard with 1\d limbs/);
  await advance(5);
  await lookAt(await guard(-1, 1));
  includes(await press('right', 200), 'web.locked');
  await lookAt(await guard(-1));
  await picture('own-guard');
});

play('a dropped prop is built with, and a reset keeps both models', { x: 8, y: 0, z: 20 }, async () => {
  assert.match(
    await drop(
      'knot.glb',
      await glbOf(
        new Mesh(
          new TorusKnotGeometry(30, 10).rotateX(Math.PI / 2),
          new MeshStandardMaterial({ metalness: 1, roughness: 0.3 }),
        ),
      ),
    ),
    /three props.*times its size/,
  );
  await advance(90);
  await lookAt({ x: 8, y: 2, z: 16.5 });
  includes(await press('left', 20), 'weave.grabbed');
  includes(await press('f', 40), 'weave.combined');
  await picture('own-prop');
  await press('0', 1);
  assert.equal(await page.evaluate(() => playground.sandbox.guards.length), 4);
});

play('a lost pointer lock is told, and a slider changes the tuning', undefined, async () => {
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForSelector('#panel');
  assert.match(await page.textContent('#state'), /mouse is yours again/);
  await page.click('summary:text-is("claw")');
  await page.fill('input[name="claw.reach"]', '30');
  await page.click('#reset');
  assert.equal(await page.evaluate(() => playground.sandbox.things.mechanics.tuning().claw.reach), 30);
  await picture('panel');
});

test('without WebGL, or without its WebAssembly, the page says so', async () => {
  for (const [prepare, words] of [
    [(other) => other.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)), /needs WebGL 2/],
    [(other) => other.route('**/*.wasm', (route) => route.fulfill({ status: 404 })), /could not be loaded.*404/],
  ]) {
    const other = await open(browser, site.url, prepare);
    await other.waitForSelector('#state:has-text("cannot start")');
    assert.match(await other.textContent('#state'), words);
    await other.close();
  }
});
