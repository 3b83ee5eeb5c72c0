// The numbers that a designer can change.
import * as abi from './abi.js';
import { indexOf, invalid } from './errors.js';
import { api, call, double, get, putText, textAt, word } from './native.js';

export type Tuning = abi.Tuning;
/** Only the values that differ, as in `{ claw: { reach: 20 } }`. */
export type TuningChanges = { readonly [Group in keyof Tuning]?: Partial<Tuning[Group]> };

export interface Tunable {
  group: keyof Tuning;
  name: string;
  kind: 'number' | 'integer' | 'flag';
  initial: number;
  least: number;
  most: number;
  unit: string;
  meaning: string;
}

let all: (Tunable & { key: string })[] | undefined;

function table(): (Tunable & { key: string })[] {
  return (all ??= Array.from({ length: api().spn_tunable_count() }, (_, index) => {
    const own = get(abi.SpnTunable, (c, out) => c.spn_tunable(index, out));
    const group = textAt(own.group) as keyof Tuning;
    return {
      ...own,
      group,
      key: `${group}.${textAt(own.name)}`,
      name: textAt(own.name).replace(/_./g, (joint) => joint.slice(1).toUpperCase()),
      kind: (['number', 'integer', 'flag'] as const)[own.kind] ?? 'number',
      unit: textAt(own.unit),
      meaning: textAt(own.meaning),
    };
  }));
}

/** Each with its range and meaning, to make a panel of sliders from. */
export const tunables = (): readonly Readonly<Tunable>[] => table();

/** The C API's name for each of the changes, and its value. */
export function entriesOf(changes: TuningChanges): [key: string, value: number | undefined][] {
  return Object.entries(changes).flatMap(([group, values]) => {
    indexOf<string>([...new Set(table().map((tunable) => tunable.group))], group, 'group of the tuning');
    const members = table().filter((tunable) => tunable.group === group);
    return Object.entries<unknown>(values).map(([name, value]): [string, number | undefined] => {
      const index = indexOf(
        members.map((member) => member.name),
        name,
        `tunable of ${group}`,
      );
      if (!['number', 'boolean', 'undefined'].includes(typeof value))
        invalid(`${group}.${name} takes a number or a boolean.`);
      return [members[index]?.key ?? '', value === undefined ? value : Number(value)];
    });
  });
}

/** Lends a handle with the defaults, or with what `fill` sets, and the changes on top. */
export function withTuning<Result>(
  changes: TuningChanges,
  work: (tuning: number) => Result,
  fill?: (tuning: number) => number,
): Result {
  const tuning = get(word, (c, out) => c.spn_tuning_create(out));
  try {
    if (fill) call(() => fill(tuning));
    for (const [key, value] of entriesOf(changes)) {
      if (value !== undefined) call((c) => c.spn_tuning_set(tuning, putText(key), value));
    }
    return work(tuning);
  } finally {
    api().spn_tuning_destroy(tuning);
  }
}

export function readTuning(tuning: number): Tuning {
  const groups: Record<string, Record<string, number | boolean>> = {};
  for (const { group, name, key, kind } of table()) {
    const value = get(double, (c, out) => c.spn_tuning_get(tuning, putText(key), out));
    // The library keeps floats, so that 0.3 would come back as 0.30000001.
    (groups[group] ??= {})[name] = kind === 'flag' ? value !== 0 : Number(value.toPrecision(7));
  }
  return groups as unknown as Tuning;
}
