// Loads the WebAssembly.
import { callbacks } from './callbacks.js';
import { SpinneretError } from './errors.js';
import { guarded, memory, start } from './native.js';

export interface InitOptions {
  /** Where `spinneret.wasm` is, or its bytes. By default it is looked for beside the package's modules. */
  wasm?: string | URL | BufferSource;
}

let loading: Promise<void> | undefined;

async function bytesOf(source: string | URL | BufferSource): Promise<BufferSource> {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  if (String(source).startsWith('file:')) {
    // Node cannot fetch a file. This is no import, so that bundlers leave it alone.
    return process.getBuiltinModule('node:fs').readFileSync(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
  return response.arrayBuffer();
}

/** For the library's messages. There is room for 31 bytes. */
function writeNumber(number: number, at: number): void {
  new TextEncoder().encodeInto(String(Number(number.toPrecision(6))), new Uint8Array(memory().buffer, at, 31));
}

/** `extra` has further imports, by module. @internal */
export async function instantiate(
  source: string | URL | BufferSource,
  extra: WebAssembly.Imports = {},
): Promise<WebAssembly.Instance> {
  const module = await WebAssembly.compile(await bytesOf(source));
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  const own = { ...callbacks, number_text: writeNumber } as unknown as Record<
    string,
    ((...numbers: number[]) => unknown) | undefined
  >;
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    // The C++ runtime also asks to be able to print, and to say that its memory has grown. Neither is needed.
    const callback = from === 'host' ? own[name] : undefined;
    (imports[from] ??= {})[name] = extra[from]?.[name] ?? (callback ? guarded(callback) : () => 0);
  }
  const instance = await WebAssembly.instantiate(module, imports);
  start(instance);
  return instance;
}

/** Call it once, before anything else. Further calls wait for the first, or try again if that failed. */
export function init({ wasm = new URL('./spinneret.wasm', import.meta.url) }: InitOptions = {}): Promise<void> {
  return (loading ??= instantiate(wasm).then(
    () => undefined,
    (cause: unknown) => {
      loading = undefined;
      const why = cause instanceof Error ? cause.message : String(cause);
      throw new SpinneretError(
        'failed',
        `spinneret.wasm could not be loaded: ${why}. Give its address to init({ wasm }).`,
        { cause },
      );
    },
  ));
}
