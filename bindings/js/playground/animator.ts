// Poses a puppet as a pure function of a clock and of weights, so that a rewind has nothing to undo.
import type { Puppet } from 'spinneret/three';
import { AnimationMixer } from 'three';

export type Motion = 'idle' | 'walk' | 'jump' | 'cast';
export type Blend = Readonly<Record<Motion, number>>;

export const atRest: Blend = { idle: 1, walk: 0, jump: 0, cast: 0 };
const motions = Object.keys(atRest) as Motion[];

export function fadeTo(blend: Blend, motion: Motion, seconds: number): Blend {
  const share = Math.min(12 * seconds, 1);
  return Object.fromEntries(
    motions.map((each) => [each, blend[each] + share * (Number(each === motion) - blend[each])]),
  ) as Blend;
}

export class Animator {
  readonly #mixer: AnimationMixer;

  constructor(readonly puppet: Puppet) {
    this.#mixer = new AnimationMixer(puppet.model);
  }

  pose(blend: Blend, time: number): void {
    // Several motions may have the same clip.
    const actions = motions
      .map((motion) => this.puppet.clips[motion])
      .map((clip) => clip && this.#mixer.clipAction(clip).play().setEffectiveWeight(0));
    motions.forEach((motion, i) => actions[i]?.setEffectiveWeight(actions[i].weight + blend[motion]));
    this.#mixer.setTime(time);
  }
}
