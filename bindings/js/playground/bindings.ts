// What each key and each gamepad button does.
import type { ActorStatus, Button } from 'spinneret';

export type Action = Button | 'slow' | 'rewind' | 'reset';
/** Where a gamepad button or the wheel has several uses, the first that applies is taken. */
type Situation = 'holding' | 'line' | 'always';

export interface Binding {
  action: Action;
  label: string;
  /** A `KeyboardEvent.code`, or `Mouse0` and so on. */
  key: string;
  /** In the standard layout. */
  pad: (typeof padButtons)[number];
  when: Situation;
}

export const padButtons = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'Back',
  'Start',
  'L3',
  'R3',
  '↑',
  '↓',
  '←',
  '→',
] as const;

const rows: [Action, string, string, Binding['pad'], Situation?][] = [
  ['combine', 'Combine', 'KeyF', 'X', 'holding'],
  ['uncombine', 'Take apart', 'KeyG', 'Y', 'holding'],
  ['throw', 'Throw', 'KeyX', 'B', 'holding'],
  ['turnLeft', 'Turn', 'KeyR', '←', 'holding'],
  ['tiltForward', 'Tilt', 'KeyT', '→', 'holding'],
  ['further', 'Further; let out a line', 'WheelUp', '↑'],
  ['nearer', 'Nearer; reel in a line', 'WheelDown', '↓'],
  ['fasten', 'Tie the line', 'KeyB', 'Y', 'line'],
  ['weave', 'Grab, let go', 'Mouse0', 'RT'],
  ['web', 'Web', 'Mouse2', 'LT'],
  ['line', 'Line', 'KeyE', 'RB'],
  ['ability', 'Claw', 'KeyQ', 'LB'],
  ['jump', 'Jump', 'Space', 'A'],
  ['takedown', 'Takedown', 'KeyC', 'X'],
  ['power', 'Power', 'KeyV', 'Y'],
  ['grab', 'Carry a gem', 'KeyH', 'B'],
  ['undo', 'Undo a combine', 'KeyZ', 'R3'],
  ['slow', 'Slow motion', 'Digit1', 'L3'],
  ['rewind', 'Rewind (hold)', 'Digit2', 'Back'],
  ['reset', 'Reset', 'Digit0', 'Start'],
];

export const bindings: Binding[] = rows.map(([action, label, key, pad, when = 'always']) => ({
  action,
  label,
  key,
  pad,
  when,
}));

export function padAction(button: number, { hold, line }: ActorStatus<unknown>): Action | undefined {
  const applies = { holding: hold, line, always: true };
  return bindings.find(({ pad, when }) => pad === padButtons[button] && applies[when])?.action;
}

export function nameOf({ key, pad }: Binding, onPad: boolean): string {
  const names: Record<string, string> = {
    Mouse0: 'Left click',
    Mouse2: 'Right click',
    WheelUp: 'Wheel up',
    WheelDown: 'Wheel down',
  };
  return onPad ? pad : (names[key] ?? key.replace(/^(Key|Digit)/, ''));
}
