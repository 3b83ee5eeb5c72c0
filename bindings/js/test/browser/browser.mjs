// Debian's Chromium, and servers on loopback for it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export const root = join(import.meta.dirname, '../../../..');
const pictures = join(root, 'build/pictures');

export function launch(...flags) {
  const executablePath = execFileSync('sh', ['-c', 'command -v "$0"', process.env.CHROMIUM ?? 'chromium'], {
    encoding: 'utf8',
  }).trim();
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader', '--disable-quic', ...flags] });
}

/** Serves a folder as it is. */
export async function serve(outDir) {
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** `check` fails if the page has had an error, or has asked for anything from another place. */
export async function open(browser, url, prepare = () => undefined) {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => faults.push(`asked for ${route.request().url()}`) && route.abort(),
  );
  await prepare(page);
  await page.goto(url);
  return Object.assign(page, {
    faults,
    check: () => assert.deepEqual(faults, []),
    picture(name) {
      mkdirSync(pictures, { recursive: true });
      return page.screenshot({ path: join(pictures, `web-${name}.png`) });
    },
  });
}
