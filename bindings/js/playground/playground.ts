// One frame: from the controls, through the sandbox, to the picture.
import type { Button, EventType, TuningChanges } from 'spinneret';
import { Vector3 } from 'three';
import type { Action } from './bindings.js';
import { Camera } from './camera.js';
import type { Input } from './input.js';
import { type Model, addModel, loadModel } from './models.js';
import { causeOf, element, say } from './page.js';
import { Panel } from './panel.js';
import { Prompts } from './prompts.js';
import { Sandbox } from './sandbox.js';
import type { Stage } from './stage.js';
import { View } from './view.js';

const longestTick = 1 / 55;
const slowSpeed = 0.25;

const isButton = (action: Action): action is Button => !['slow', 'rewind', 'reset'].includes(action);

export class Playground {
  sandbox = new Sandbox();
  camera = new Camera();
  #view = new View(this.sandbox);
  readonly #prompts = new Prompts();
  readonly #panel = new Panel(this.sandbox.things.mechanics.tuning(), (changes) => this.#tune(changes));
  readonly #speed = element('speed', HTMLInputElement);
  readonly #models: Model[] = [];
  /** How much of a rewind is still to be made, in seconds. */
  #owed = 0;

  constructor(
    private readonly stage: Stage,
    private readonly input: Input,
  ) {
    stage.scene.add(this.#view);
  }

  /** Plays this much real time, and returns what happened. */
  advance(seconds: number): EventType[] {
    const { sandbox, camera } = this;
    const { move, look, pressed, held } = this.input.take(seconds, sandbox.things.mechanics.status(sandbox.hero.body));
    camera.turn(look.x, look.y);
    if (pressed.includes('slow')) this.#speed.valueAsNumber = this.#speed.valueAsNumber < 1 ? 1 : slowSpeed;
    if (pressed.includes('reset')) this.reset();
    if (held.includes('rewind')) this.rewind(1.5 * seconds);
    if (pressed.includes('reset') || held.includes('rewind')) return [];

    const count = Math.ceil(seconds / longestTick);
    const reel = Number(held.includes('nearer')) - Number(held.includes('further'));
    const events = Array.from({ length: count }, (_, tick) =>
      sandbox.tick((seconds / count) * this.#speed.valueAsNumber, {
        ...camera.aim(sandbox),
        move,
        reel,
        pressed: tick === 0 ? pressed.filter(isButton) : [],
      }),
    ).flat();
    this.#prompts.notice(events);
    return events.map(({ type }) => type);
  }

  draw(seconds: number): void {
    this.camera.follow(this.sandbox, seconds);
    this.#view.update(this.camera.position);
    this.#prompts.show(this.sandbox, this.input.onPad);
    element('speed-value', HTMLOutputElement).value = `${Math.round(100 * this.#speed.valueAsNumber)}%`;
    this.stage.draw(
      this.camera,
      new Vector3(0, 0, -10).applyQuaternion(this.camera.quaternion).add(this.camera.position),
    );
  }

  rewind(seconds: number): void {
    const before = this.sandbox.time;
    this.#owed += seconds;
    if (this.#owed > 0) this.sandbox.rewind(this.#owed);
    this.#owed = Math.min(this.#owed - (before - this.sandbox.time), 0);
    this.#prompts.notice([{ type: 'rewound' }]);
  }

  /** The tuning and the visitor's models are kept. */
  reset(): void {
    this.#view.dispose();
    this.sandbox.dispose();
    this.sandbox = new Sandbox();
    this.camera = new Camera();
    this.#view = new View(this.sandbox);
    this.stage.scene.add(this.#view);
    this.#tune(this.#panel.changes);
    for (const model of this.#models.splice(0)) this.#add(model);
  }

  async open(file: File): Promise<void> {
    say(`Reading ${file.name}…`, { seconds: 60 });
    try {
      this.#add(await loadModel(file));
    } catch (error) {
      say(`${file.name} cannot be used: ${causeOf(error)}.`, { bad: true });
    }
  }

  #add(model: Model): void {
    try {
      // Rapier's queries know a body only after a step.
      this.sandbox.tick(1e-3, { pressed: [] });
      say(addModel(this.sandbox, model, this.camera.yaw));
      this.#models.push(model);
    } catch (error) {
      say(`${model.name} cannot be used: ${causeOf(error)}.`, { bad: true });
    }
  }

  #tune(changes: TuningChanges): void {
    const { things, hero } = this.sandbox;
    things.mechanics.tune(changes);
    ({ walkSpeed: hero.walkSpeed, jumpHeight: hero.jumpHeight } = things.mechanics.tuning().character);
  }
}
