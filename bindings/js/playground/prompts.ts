// Teaches one thing at a time, and says what the buttons would do now.
import { type EventType, type MechanicsEvent, describe } from 'spinneret';
import { type Action, bindings, nameOf } from './bindings.js';
import { element, make, say } from './page.js';
import type { Sandbox } from './sandbox.js';

/** Each goes when its event has been seen. An action in braces stands for its button. */
const lessons: [until: EventType | 'rewound', text: string][] = [
  ['weave.grabbed', 'Walk with {move}. Look at a crate, and grab it with {weave}'],
  ['weave.combined', 'Bring it near another until a green ghost shows, and combine them with {combine}'],
  ['web.attached', 'Let go with {weave}. Then look at a red guard, and web him with {web}'],
  ['claw.caught', 'A gem lies on the terrace to the left. Fetch it with the claw, {ability}'],
  ['claw.mantled', 'Cast the claw at the top edge of the terrace, and it pulls you up'],
  ['line.attached', 'Jump off toward the high beams, and swing from the ring with {line}'],
  ['power.on', 'Stand on the cart, and drive it with {power}. Loose wheels become motors when you combine them'],
  ['takedown.started', 'Walk up to a guard, and take him down with {takedown}'],
  ['rewound', 'Hold {rewind} to rewind. {slow} is slow motion'],
];
const afterwards = 'Press {menu} for the sliders, or drop a .glb of your own on this page';

function withKeys(text: string, onPad: boolean): (string | Node)[] {
  const others: Record<string, string> = { move: onPad ? 'the left stick' : 'WASD', menu: 'Esc' };
  return text.split(/[{}]/).map((piece, i) => {
    const binding = bindings.find(({ action }) => action === piece);
    return i % 2 === 0 ? piece : make('kbd', binding ? nameOf(binding, onPad) : (others[piece] ?? piece));
  });
}

function offers({ things: { mechanics }, hero }: Sandbox): string[] {
  const { hold, ghost, line, riding, target, takedown, claw } = mechanics.status(hero.body);
  const offer = (action: Action, label: string): string => `{${action}} ${label}`;
  if (takedown ?? claw) return [];
  if (hold)
    return [
      ...(ghost ? [offer('combine', 'Combine')] : []),
      ...[
        '{weave} Let go',
        '{turnLeft} {tiltForward} Turn',
        '{further} {nearer} Distance',
        '{throw} Throw',
        '{uncombine} Take apart',
      ],
    ];
  if (line) return ['{line} Let go', '{nearer} Reel in', '{fasten} Tie to what you look at'];
  if (riding) return ['{move} Steer', '{power} Stop'];
  const possible = (
    [
      ['takedown', 'Takedown'],
      ['power', 'Power'],
      ['grab', 'Carry, put down'],
    ] as const
  ).filter(([button]) => !mechanics.preview(hero.body, button).refusal);
  return [
    ...(target ? [target.refusal ? describe(target.refusal) : offer('weave', 'Grab')] : []),
    ...possible.map(([action, label]) => offer(action, label)),
    '{web} Web',
    '{ability} Claw',
    '{line} Line',
  ];
}

export class Prompts {
  readonly #seen = new Set<string>();
  #shown = '';

  notice(
    events: readonly (Pick<MechanicsEvent<unknown>, 'type' | 'reason'> | { type: 'rewound'; reason?: undefined })[],
  ): void {
    for (const { type, reason } of events) {
      this.#seen.add(type);
      if (reason && /refused|Cancelled/.test(type)) say(describe(reason), { seconds: 1.5 });
    }
  }

  show(sandbox: Sandbox, onPad: boolean): void {
    const lesson = lessons.find(([until]) => !this.#seen.has(until))?.[1] ?? afterwards;
    const now = offers(sandbox);
    const key = JSON.stringify([lesson, now, onPad]);
    if (key === this.#shown) return;
    this.#shown = key;
    element('lesson', HTMLElement).replaceChildren(...withKeys(lesson, onPad));
    element('prompts', HTMLElement).replaceChildren(...now.map((text) => make('span', ...withKeys(text, onPad))));
  }
}
