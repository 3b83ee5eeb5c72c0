// Connects the playground to the page: the pointer lock, the buttons, dropped files and the clock.
import { Input } from './input.js';
import { causeOf, cover, element, say } from './page.js';
import { Playground } from './playground.js';
import { Stage } from './stage.js';

const longestFrame = 1 / 15;

function lockPointer(canvas: HTMLCanvasElement, input: Input): void {
  const refused = (): void => {
    input.captured = true;
    cover(undefined);
    say('The browser did not hand over the mouse. Click to try again, or look round with the arrow keys.', {
      bad: true,
    });
  };
  const release = (): void => {
    input.captured = false;
    cover('The mouse is yours again, for the sliders. Click Play to go on.');
  };
  const lock = (): void => {
    if (!document.pointerLockElement) void Promise.resolve(canvas.requestPointerLock()).catch(refused);
  };
  for (const target of [canvas, element('play', HTMLElement)]) target.addEventListener('click', lock);
  document.addEventListener('pointerlockerror', refused);
  document.addEventListener('pointerlockchange', () => {
    input.captured = document.pointerLockElement === canvas;
    if (input.captured) cover(undefined);
    else release();
  });
  addEventListener('keydown', ({ code }) => code === 'Escape' && release());
}

function acceptFiles(playground: Playground): void {
  const picker = element('file', HTMLInputElement);
  const open = async (files: File[]): Promise<void> => {
    picker.value = '';
    for (const file of files) await playground.open(file);
  };
  picker.addEventListener('change', () => void open([...(picker.files ?? [])]));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });
}

export function start(canvas: HTMLCanvasElement, context: WebGL2RenderingContext): void {
  const input = new Input(canvas);
  const playground = new Playground(new Stage(canvas, context), input);
  lockPointer(canvas, input);
  acceptFiles(playground);
  element('rewind', HTMLElement).addEventListener('click', () => playground.rewind(1));
  element('reset', HTMLElement).addEventListener('click', () => playground.reset());
  canvas.addEventListener('webglcontextlost', () =>
    say('The browser has taken WebGL away. If it does not come back, reload the page.', { bad: true }),
  );
  cover(
    'Build, grapple, swing and web, on three.js and Rapier. Use a mouse and keyboard, or press a button on a gamepad.',
  );

  // For the console. With ?paused in the address, time passes only by `playground.advance`.
  Object.assign(window, { playground });
  if (new URLSearchParams(location.search).has('paused')) return;
  let [last, wasOnPad] = [performance.now(), false];
  requestAnimationFrame(function frame(now) {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, longestFrame);
    last = now;
    try {
      playground.advance(seconds);
      playground.draw(seconds);
      if (input.onPad && !wasOnPad) cover(undefined);
      wasOnPad = input.onPad;
      requestAnimationFrame(frame);
    } catch (error) {
      document.exitPointerLock();
      say(`The playground has stopped: ${causeOf(error)}. Reload the page.`, { bad: true, seconds: 3600 });
      throw error;
    }
  });
}
