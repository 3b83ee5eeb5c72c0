// The list of controls, and a slider for each tunable.
import { type Tunable, type Tuning, type TuningChanges, tunables } from 'spinneret';
import { bindings, nameOf } from './bindings.js';
import { element, make } from './page.js';

/** These are a game's to apply to its characters and levels, and this one does not. */
const unused = [
  'height',
  'radius',
  'mass',
  'chestHeight',
  'stepHeight',
  'airControl',
  'glideSpeed',
  'deadZone',
  'possessReach',
  'fallLimit',
];

function control(tunable: Tunable, start: number | boolean, change: (value: number | boolean) => void): HTMLElement {
  const { group, name, kind, least, unit, meaning } = tunable;
  const output = make('output');
  // The whole range of a mass or a time would leave no room near its usual value.
  const max = Math.min(tunable.most, Math.max(5 * Number(start), least + 10));
  const range = { type: 'range', min: least, max, step: kind === 'integer' ? 1 : 'any', value: start };
  const input = Object.assign(make('input'), kind === 'flag' ? { type: 'checkbox', checked: start } : range, {
    name: `${group}.${name}`,
  });
  const value = (): number | boolean =>
    kind === 'flag' ? input.checked : Math.min(Math.max(Number(input.valueAsNumber.toPrecision(3)), least), max);
  const show = (): string => (output.value = kind === 'flag' ? '' : `${String(value())} ${unit}`);
  show();
  input.addEventListener('input', () => {
    show();
    change(value());
  });
  return Object.assign(
    make(
      'label',
      name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
      ' ',
      output,
      input,
    ),
    { title: meaning },
  );
}

export class Panel {
  /** What the sliders have changed. */
  changes: Record<string, Record<string, number | boolean>> = {};

  constructor(
    private readonly start: Tuning,
    private readonly apply: (changes: TuningChanges) => void,
  ) {
    const row = (...cells: string[]): HTMLElement =>
      make('tr', ...cells.map((cell, i) => make('td', i > 0 ? make('kbd', cell) : cell)));
    element('controls', HTMLElement).append(
      row('Walk', 'WASD', 'Left stick'),
      row('Look', 'Mouse', 'Right stick'),
      ...bindings.map((binding) => row(binding.label, nameOf(binding, false), nameOf(binding, true))),
    );
    element('defaults', HTMLElement).addEventListener('click', () => this.#fill());
    this.#fill();
  }

  #fill(): void {
    const code = element('changes', HTMLElement);
    this.changes = {};
    code.textContent = '';
    this.apply(this.start);
    const groups = Object.entries(this.start).map(([group, values]: [string, Record<string, number | boolean>]) => {
      const own = tunables().filter(
        (tunable) => tunable.group === group && !(group === 'character' && unused.includes(tunable.name)),
      );
      const controls = own.map((tunable) =>
        control(tunable, values[tunable.name] ?? 0, (value) => {
          (this.changes[group] ??= {})[tunable.name] = value;
          code.textContent = `mechanics.tune(${JSON.stringify(this.changes, null, 1)})`;
          this.apply(this.changes);
        }),
      );
      return make('details', make('summary', group), ...controls);
    });
    element('tuning', HTMLElement).replaceChildren(...groups);
  }
}
