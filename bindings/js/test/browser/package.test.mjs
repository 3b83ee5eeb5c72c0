// The packed file, installed into a fresh project outside the checkout, as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import manifest from '../../package.json' with { type: 'json' };
import { figure } from '../node/figure.mjs';
import { launch, open, root, serve } from './browser.mjs';
import { glbOf } from './glb.mjs';

const folder = mkdtempSync(join(tmpdir(), 'my game '));
const installed = (path) => readFileSync(join(folder, 'node_modules/spinneret', path));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const write = (path, content) => writeFileSync(join(folder, path), content);
const install = (...names) =>
  run(
    'npm',
    'install',
    '--prefer-offline',
    '--no-audit',
    ...names.map((name) => (name in manifest.devDependencies ? `${name}@${manifest.devDependencies[name]}` : name)),
  );
const examples = (language) =>
  [...String(installed('README.md')).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map(
    (match) => match[1],
  );
const icon = '<link rel="icon" href="data:,">';
let browser;

before(async () => {
  write('package.json', '{"type": "module"}');
  install(join(root, `build/spinneret-${manifest.version}.tgz`));
  browser = await launch();
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Steps the page by frames, and checks that threads spread over it. */
async function expectWeb(url, name) {
  const page = await open(browser, url, (blank) =>
    blank.addInitScript(() => (globalThis.requestAnimationFrame = (frame) => (globalThis.nextFrame = frame))),
  );
  await page.waitForFunction(() => globalThis.nextFrame, undefined, { polling: 100 });
  const [first, last] = await page.evaluate(() =>
    [1, 70].map((frames) => {
      for (let i = 0; i < frames; i++) nextFrame(0);
      const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d');
      copy.drawImage(document.querySelector('canvas'), 0, 0);
      // Neither the wall nor the figure has much blue.
      return copy.getImageData(0, 0, innerWidth, innerHeight).data.filter((value, i) => i % 4 === 2 && value > 150)
        .length;
    }),
  );
  await page.picture(name);
  page.check();
  await page.close();
  assert.ok(last > 3000 && last < 40_000 && first < last / 3, `${first} and then ${last} pixels of web`);
}

test("it is the library's version, is small, and loads with neither Rapier nor three", () => {
  assert.ok(readFileSync(join(root, 'CMakeLists.txt'), 'utf8').includes(`VERSION ${manifest.version} `));
  assert.ok(gzipSync(installed('dist/spinneret.wasm')).length <= 250_000);
  write('bare.js', "import { describe, init } from 'spinneret'; await init(); console.log(describe('tooHeavy'));");
  assert.equal(run('node', 'bare.js'), 'Too heavy to lift\n');
});

test("with Rapier alone, the headless example and the README's second run in Node", () => {
  install('@dimforge/rapier3d-compat');
  assert.match(run('node', 'node_modules/spinneret/examples/headless.mjs'), /^(ok .*\n){11}$/);
  write('second.js', examples('js')[1]);
  assert.equal(run('node', 'second.js'), 'Holding 20 kg\n');
});

test("the README's twenty lines put a web on a model: in Vite, built and in development", async () => {
  install('three', 'vite');
  assert.ok(examples('js')[0].trimEnd().split('\n').length <= 20);
  mkdirSync(join(folder, 'public'));
  write('public/model.glb', await glbOf(figure()));
  write('main.js', examples('js')[0]);
  write('index.html', `${icon}<script type="module" src="./main.js"></script>`);
  run('npx', 'vite', 'build');
  const site = await serve(join(folder, 'dist'));
  await expectWeb(site.url, 'twenty-lines').finally(site.close);

  const { createServer } = await import(pathToFileURL(join(folder, 'node_modules/vite/dist/node/index.js')));
  const server = await (
    await createServer({
      root: folder,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
    })
  ).listen();
  await expectWeb(server.resolvedUrls.local[0], 'twenty-lines').finally(() => server.close());
});

test('they also run from its import map', async () => {
  write('model.glb', await glbOf(figure()));
  write(
    'plain.html',
    `${icon}${examples('html')[0]}<script type="module">import './second.js'; import './main.js';</script>`,
  );
  const site = await serve(folder);
  await expectWeb(`${site.url}plain.html`, 'twenty-lines').finally(site.close);
});

test('its declarations check, and catch a wrong name', () => {
  install('@types/three', 'typescript');
  write(
    'typed.ts',
    `import type { RigidBody } from '@dimforge/rapier3d-compat';
    import { type Reason, Mechanics } from 'spinneret';
    import type { RapierPhysics } from 'spinneret/rapier';
    import { Webs } from 'spinneret/three';
    declare const physics: RapierPhysics, body: RigidBody;
    const mechanics = new Mechanics(physics);
    mechanics.on('weave.refused', (event): Reason => event.reason);
    new Webs(mechanics, () => undefined).update();
    // @ts-expect-error
    mechanics.on('weave.grabed', () => {});
    // @ts-expect-error
    mechanics.tune({ claw: { range: 3 } }, body);`,
  );
  assert.equal(run('npx', 'tsc', '--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext', 'typed.ts'), '');
});
