// The simulation: one tick of it, and its history.
import type { Button, Intent, MechanicsEvent, Vec3 } from 'spinneret';
import { Character, type CharacterMotion, type RapierBody, type RapierSnapshot } from 'spinneret/rapier';
import { Puppet } from 'spinneret/three';
import { Vector3 } from 'three';
import { figure } from './figure.js';
import { Guard, type GuardState } from './guard.js';
import { buildLevel, patrols, start } from './level.js';
import { Things } from './things.js';

interface Snapshot {
  time: number;
  physics: RapierSnapshot;
  mechanics: Uint8Array;
  hero: CharacterMotion;
  guards: GuardState[];
}

/** A snapshot is kept this often, for this long, in seconds. */
const interval = 0.05;
const memory = 10;

export function puppetOf(color: number): Puppet {
  const { model, clips } = figure(color);
  return new Puppet(model, { clips });
}

export class Sandbox {
  readonly things = new Things();
  readonly hero = new Character(this.things.physics, { feet: start });
  readonly guards: Guard[] = [];
  time = 0;
  #history: Snapshot[] = [];

  constructor() {
    const { mechanics } = this.things;
    buildLevel(this.things);
    mechanics.addPlayer(this.hero.body);
    for (const patrol of patrols) this.addGuard(puppetOf(0xd8434f), patrol);
  }

  addGuard(puppet: Puppet, patrol: readonly [Vec3, Vec3], yaw?: number): void {
    this.guards.push(new Guard(this.things, puppet, patrol, yaw));
  }

  /** Call it after adding anything, since no earlier snapshot has that. */
  forgetThePast(): void {
    this.#history = [];
  }

  tick(seconds: number, intent: Intent & { pressed: Button[] }): MechanicsEvent<RapierBody>[] {
    const { physics, mechanics } = this.things;
    const { hero } = this;
    if (this.time >= (this.#history.at(-1)?.time ?? -Infinity) + interval) this.#remember();
    if (mechanics.status(hero.body).slot === 'empty') mechanics.giveAbility(hero.body, 'claw');
    if (hero.feet.y < -20) hero.teleport(mechanics, start);

    physics.world.timestep = seconds;
    hero.report(mechanics);
    for (const guard of this.guards) guard.report();
    mechanics.setIntent(hero.body, intent);
    mechanics.beforePhysics();

    const walk = new Vector3(intent.move?.x, 0, -(intent.move?.y ?? 0)).applyAxisAngle(
      new Vector3(0, 1, 0),
      ((intent.viewYaw ?? 0) * Math.PI) / 180,
    );
    hero.move(mechanics, { walk, jump: intent.pressed.includes('jump') });
    for (const guard of this.guards) guard.move(this.time, seconds);
    physics.world.step();
    this.time += seconds;
    return mechanics.afterPhysics();
  }

  /** Goes back by at least this much, or as far as it can. */
  rewind(seconds: number): void {
    const index = Math.max(
      this.#history.findLastIndex(({ time }) => time <= this.time - seconds + 1e-6),
      0,
    );
    const saved = this.#history[index];
    if (!saved || saved.time === this.time) return;
    this.#history.length = index + 1;
    this.things.physics.restore(saved.physics);
    this.things.mechanics.restore(saved.mechanics);
    this.time = saved.time;
    this.hero.motion = saved.hero;
    this.guards.forEach((guard, i) => (guard.state = saved.guards[i] ?? guard.state));
  }

  dispose(): void {
    this.things.removeFromParent();
    this.things.mechanics.dispose();
    this.things.physics.world.free();
  }

  #remember(): void {
    const { physics, mechanics } = this.things;
    const guards = this.guards.map((guard) => guard.state);
    this.#history.push({
      time: this.time,
      physics: physics.save(),
      mechanics: mechanics.save(),
      hero: this.hero.motion,
      guards,
    });
    if (this.#history.length > memory / interval) this.#history.shift();
  }
}
