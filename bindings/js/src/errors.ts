// What the package throws, and the checks of what it is given.

export type ErrorCode = 'full' | 'unknown' | 'duplicate' | 'invalid' | 'busy' | 'badFile' | 'failed';

/** A wrong argument, a limit or a failure. A command that is only against the rules returns its reason instead. */
export class SpinneretError extends Error {
  override readonly name = 'SpinneretError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function invalid(message: string): never {
  throw new SpinneretError('invalid', message);
}

/** The number that the C API has for a name. */
export function indexOf<Name extends string>(names: readonly Name[], name: Name, what: string): number {
  const index = names.indexOf(name);
  return index >= 0 ? index : invalid(`"${name}" is no ${what}. The choices are ${names.join(', ')}.`);
}

export function itemAt<Item>(items: ArrayLike<Item>, index: number): Item {
  return items[index] ?? invalid(`There is no item ${index} among ${items.length}.`);
}

/** A misspelt option must not be passed over. */
export function checkKeys<Options extends object>(
  options: Options,
  known: readonly (keyof Options & string)[],
  what: string,
): void {
  for (const key of Object.keys(options)) indexOf<string>(known, key, `option of ${what}`);
}

export function positive(value: number, what: string): number {
  return value > 0 && Number.isFinite(value) ? value : invalid(`${what} must be a number above 0, not ${value}.`);
}
