// The WebAssembly instance, and how values get into its memory and out again.
import type { Calls, Loose, Struct } from './abi.js';
import { type ErrorCode, SpinneretError, invalid } from './errors.js';

export interface Exports extends Calls {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
}

const errorCodes: Record<number, ErrorCode> = {
  1: 'full',
  2: 'unknown',
  3: 'duplicate',
  4: 'invalid',
  6: 'busy',
  7: 'badFile',
};
const bufferTooSmall = 5;
const refused = 10;
const stackSize = 1 << 20;

let exports: Exports | undefined;
let view: DataView = new DataView(new ArrayBuffer(0));
let bytes: Uint8Array = new Uint8Array(0);
let stack = 0;
let top = 0;
const large: number[] = [];
let thrown: { error: unknown } | undefined;
// The callback that has just ended, and the one that had when the present one began.
let lastCallback: unknown;
let callbackBefore: unknown;

export function start(instance: WebAssembly.Instance): void {
  exports = instance.exports as unknown as Exports;
  exports._initialize();
  stack = top = exports.malloc(stackSize);
}

export function api(): Exports {
  return exports ?? invalid('Spinneret is not loaded. Call `await init()` first.');
}

/** It is valid until the next call or allocation, either of which may grow the memory. */
export function memory(): DataView {
  if (bytes.length === 0) {
    bytes = new Uint8Array(api().memory.buffer);
    view = new DataView(bytes.buffer);
  }
  return view;
}

/** Zeroed memory that lasts until the `scoped` call round it ends. */
export function allocate(size: number): number {
  const rounded = (size + 7) & ~7;
  let at = top;
  if (size < stackSize && top + rounded <= stack + stackSize) {
    top += rounded;
  } else {
    at = size < 2 ** 31 ? api().malloc(size) : 0;
    if (at === 0) throw new SpinneretError('failed', `There is no memory for ${size} bytes.`);
    large.push(at);
  }
  memory();
  bytes.fill(0, at, at + size);
  return at;
}

export function scoped<Result>(work: () => Result): Result {
  const mark = top;
  const count = large.length;
  try {
    return work();
  } finally {
    top = mark;
    while (large.length > count) api().free(large.pop() ?? 0);
  }
}

/** Keeps a callback's exception from crossing the WebAssembly. The call that it was under throws it at its end. */
export function guarded(callback: (...numbers: number[]) => unknown): (...numbers: number[]) => unknown {
  return (...numbers) => {
    callbackBefore = lastCallback;
    lastCallback = undefined;
    try {
      return callback(...numbers);
    } catch (error) {
      thrown ??= { error };
      return 0;
    } finally {
      lastCallback = callback;
    }
  };
}

/** For the start of a callback: whether this one came just before it, in the same call into the WebAssembly. */
export const wasLast = (callback: unknown): boolean => callbackBefore === callback;

/** Throws for a failure. False for a refusal. */
export function check(status: number): boolean {
  lastCallback = undefined;
  if (thrown) {
    const { error } = thrown;
    thrown = undefined;
    throw error;
  }
  if (status !== 0 && status !== refused) {
    throw new SpinneretError(errorCodes[status] ?? 'failed', textAt(api().spn_last_error()).replace(/^\w+: /, ''));
  }
  return status === 0;
}

export function call(work: (calls: Exports) => number): boolean {
  return scoped(() => check(work(api())));
}

export const word: Struct<number> = {
  size: 4,
  read: (from, at) => from.getUint32(at, true),
  write: (to, at, value) => to.setUint32(at, value, true),
};

export const double: Struct<number> = {
  size: 8,
  read: (from, at) => from.getFloat64(at, true),
  write: (to, at, value) => to.setFloat64(at, value, true),
};

export const load = <T>(struct: Struct<T>, at: number): T => struct.read(memory(), at);
export const store = <T>(struct: Struct<T>, at: number, value: Loose<T>): void => struct.write(memory(), at, value);

export function loadAll<T>(struct: Struct<T>, at: number, count: number): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) items.push(load(struct, at + i * struct.size));
  return items;
}

/** Returns how many there was room for. */
export function storeAll<T>(struct: Struct<T>, at: number, items: readonly Loose<T>[], capacity = Infinity): number {
  const fitting = items.slice(0, capacity);
  fitting.forEach((item, i) => store(struct, at + i * struct.size, item));
  return fitting.length;
}

export function putAll<T>(struct: Struct<T>, items: readonly Loose<T>[]): number {
  const at = allocate(struct.size * items.length);
  storeAll(struct, at, items);
  return at;
}

/** Null for undefined. */
export function put<T>(struct: Struct<T>, value: Loose<T> | undefined): number {
  if (value === undefined) return 0;
  const at = allocate(struct.size);
  store(struct, at, value);
  return at;
}

export function putBytes(data: ArrayBufferView, spare = 0): number {
  const at = allocate(data.byteLength + spare);
  bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), at);
  return at;
}

export const putText = (text: string): number => putBytes(new TextEncoder().encode(text), 1);

export function textAt(at: number): string {
  memory();
  return new TextDecoder().decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

/** For a call that fills one value. */
export function get<T>(struct: Struct<T>, work: (calls: Exports, out: number) => number): T {
  return scoped(() => {
    const out = allocate(struct.size);
    // A sized struct must say its size.
    if (struct.sized) store(word, out, struct.size);
    check(work(api(), out));
    return load(struct, out);
  });
}

type Lister = (calls: Exports, out: number, capacity: number, count: number) => number;

function listed<Result>(
  size: number,
  capacity: number,
  work: Lister,
  read: (at: number, count: number) => Result,
): Result {
  return scoped(() => {
    const count = allocate(4);
    let out = allocate(size * capacity);
    let status = work(api(), out, capacity, count);
    if (status === bufferTooSmall) {
      out = allocate(size * load(word, count));
      status = work(api(), out, load(word, count), count);
    }
    check(status);
    return read(out, load(word, count));
  });
}

/** For a call that fills a buffer. It is made again if `capacity` is too small. */
export function list<T>(struct: Struct<T>, work: Lister, capacity = 128): T[] {
  return listed(struct.size, capacity, work, (at, count) => loadAll(struct, at, count));
}

/** The same as a copy of the bytes. */
export function listBytes(size: number, work: Lister, capacity = 0): ArrayBuffer {
  return listed(size, capacity, work, (at, count) => api().memory.buffer.slice(at, at + count * size));
}

/** Something that owns memory in the WebAssembly, which the garbage collector cannot free. */
export abstract class Owner {
  #handle: number;
  readonly #destroy: (handle: number) => void;

  /** @internal */
  protected constructor(handle: number, destroy: (handle: number) => void) {
    this.#handle = handle;
    this.#destroy = destroy;
  }

  /** @internal */
  get handle(): number {
    return this.#handle || invalid('This object has been disposed of.');
  }

  /** Frees its memory. A second call does nothing, and any other use throws. */
  dispose(): void {
    if (this.#handle !== 0) this.#destroy(this.#handle);
    this.#handle = 0;
  }
}
