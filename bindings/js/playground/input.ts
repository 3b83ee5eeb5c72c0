// The mouse, the keyboard and a gamepad, as one set of actions.
import type { ActorStatus } from 'spinneret';
import { Vector2 } from 'three';
import { type Action, bindings, padAction } from './bindings.js';

export interface Controls {
  move: Vector2;
  /** How far the view turns, to the left and up, in radians. */
  look: Vector2;
  pressed: Action[];
  held: Action[];
}

const radiansPerPixel = 0.0022;
const padTurnRate = 2.8;
/** A click of the wheel counts as held for this long, in seconds. */
const wheelTime = 0.25;

function stick(x = 0, y = 0): Vector2 {
  const tilt = new Vector2(x, -y);
  return tilt.setLength(Math.min(Math.max(tilt.length() - 0.2, 0) / 0.8, 1));
}

export class Input {
  /** The gamepad was used last. */
  onPad = false;
  /** While this is off, the mouse and the keys belong to the page. */
  captured = false;
  /** For how much longer each key is down. */
  readonly #down = new Map<string, number>();
  #pressed: string[] = [];
  readonly #look = new Vector2();
  #padDown: boolean[] = [];

  constructor(canvas: HTMLCanvasElement) {
    const press = (key: string, seconds = Infinity): void => {
      if (!this.captured) return;
      this.onPad = false;
      // A touchpad's wheel sends a stream of events.
      if ((this.#down.get(key) ?? 0) < wheelTime - 0.08) this.#pressed.push(key);
      else if (seconds < Infinity) return;
      this.#down.set(key, seconds);
    };
    addEventListener('keydown', (event) => {
      if (!event.ctrlKey && !event.metaKey) press(event.code);
      if (this.captured && event.code === 'Space') event.preventDefault();
    });
    addEventListener('keyup', (event) => this.#down.delete(event.code));
    canvas.addEventListener('mousedown', (event) => press(`Mouse${event.button}`));
    addEventListener('mouseup', (event) => this.#down.delete(`Mouse${event.button}`));
    canvas.addEventListener('wheel', (event) => press(event.deltaY < 0 ? 'WheelUp' : 'WheelDown', wheelTime), {
      passive: true,
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('blur', () => this.#down.clear());
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (document.pointerLockElement) this.#look.addScaledVector(new Vector2(movementX, movementY), -radiansPerPixel);
    });
  }

  /** All since the last call. */
  take(seconds: number, status: ActorStatus<unknown>): Controls {
    const axis = (less: string, more: string): number => Number(this.#down.has(more)) - Number(this.#down.has(less));
    const actions = (keys: string[]): Action[] =>
      bindings.filter(({ key }) => keys.includes(key)).map(({ action }) => action);
    const pad = navigator.getGamepads().find((each) => each?.mapping === 'standard');
    const down = pad?.buttons.map((button) => button.pressed) ?? [];
    const onButtons = (counts: (button: number) => boolean): Action[] =>
      down.flatMap((isDown, button) => (isDown && counts(button) ? (padAction(button, status) ?? []) : []));
    const [left, right] = [stick(pad?.axes[0], pad?.axes[1]), stick(pad?.axes[2], pad?.axes[3])];
    this.onPad ||= down.includes(true) || left.length() + right.length() > 0;
    const turning = new Vector2(
      axis('ArrowRight', 'ArrowLeft') / 2 - right.x * right.length(),
      axis('ArrowDown', 'ArrowUp') / 2 + right.y * right.length(),
    );
    const controls = {
      move: left.add(new Vector2(axis('KeyA', 'KeyD'), axis('KeyS', 'KeyW'))).clampLength(0, 1),
      look: this.#look.clone().addScaledVector(turning, padTurnRate * seconds),
      pressed: [...actions(this.#pressed), ...onButtons((button) => !this.#padDown[button])],
      held: [...actions([...this.#down.keys()]), ...onButtons(() => true)],
    };
    for (const [key, left] of this.#down) {
      if (left > seconds) this.#down.set(key, left - seconds);
      else this.#down.delete(key);
    }
    this.#pressed = [];
    this.#padDown = down;
    this.#look.set(0, 0);
    return controls;
  }
}
