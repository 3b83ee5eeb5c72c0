// Writes src/abi.ts from the C headers, and lists the calls that the WebAssembly must export.
// Usage: node tools/abi.mjs BUILD_FOLDER
import { mkdirSync, readFileSync, readdirSync, writeFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{ name: string, type: string, count: number, at: number }} Field */
/** @typedef {{ size: number, align: number, accessor?: string }} Layout */

/** @param {string} path */
const inPackage = (path) => join(import.meta.dirname, '..', path);
/** @param {string} path */
const read = (path) => readFileSync(inPackage(path), 'utf8');
/** @param {string} name */
const camel = (name) => name.toLowerCase().replace(/_(.)/g, (joint) => joint.slice(1).toUpperCase());
/** @type {(size: number, align: number) => number} */
const roundUp = (size, align) => Math.ceil(size / align) * align;
/** @type {(text: string, pattern: RegExp) => string[][]} */
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

const header = (read('../../include/spinneret/spinneret.h') + read('native/glue.h')).replace(/\/\/.*/g, '');
const word = { size: 4, align: 4, accessor: 'Uint32' };
/** @type {Map<string, Layout>} */
const layouts = new Map([
  ['float', { ...word, accessor: 'Float32' }],
  ['int32_t', { ...word, accessor: 'Int32' }],
  ['double', { size: 8, align: 8, accessor: 'Float64' }],
  ['uint64_t', { size: 8, align: 8 }],
]);

/** Pointers, and the header's names for uint32_t, are one word. @param {string} type */
const layoutOf = (type) => layouts.get(type) ?? word;

/** @type {(name: string, body: string) => Field[]} */
function layOut(name, body) {
  /** @type {Field[]} */
  const fields = [];
  let [end, align] = [0, 4];
  for (const [type = '', names = ''] of matches(
    body.replace(/\w+ \(\*(\w+)\)\([^)]*\)/g, 'void* $1'),
    /(?:const )?(\w+\*?) ([^;]+);/g,
  )) {
    for (const [field = '', count = '1'] of matches(names, /(\w+)(?:\[(\d+)\])?/g)) {
      const layout = layoutOf(type);
      const at = roundUp(end, layout.align);
      fields.push({ name: camel(field), type, count: Number(count), at });
      end = at + layout.size * Number(count);
      align = Math.max(align, layout.align);
    }
  }
  layouts.set(name, { size: roundUp(end, align), align });
  return fields.filter((field) => field.type !== 'uint64_t' && field.name !== 'reserved');
}

/** @param {Field} field @returns {{ type: string, get: string, set: string }} */
function accessOf({ name, type, count, at }) {
  const [place, value, { accessor }] = [`at + ${at}`, `value.${name}`, layoutOf(type)];
  if (count > 1) {
    const floats = `new Float32Array(memory.buffer, ${place}, ${count})`;
    return { type: 'ArrayLike<number>', get: `${floats}.slice()`, set: `${floats}.set(${value})` };
  }
  if (!accessor) {
    return { type, get: `${type}.read(memory, ${place})`, set: `${type}.write(memory, ${place}, ${value})` };
  }
  const get = `memory.get${accessor}(${place}, true)`;
  return type === 'SpnBool'
    ? { type: 'boolean', get: `${get} !== 0`, set: `memory.setUint32(${place}, ${value} ? 1 : 0, true)` }
    : { type: 'number', get, set: `memory.set${accessor}(${place}, ${value}, true)` };
}

/** @type {(name: string, body: string) => string} */
function struct(name, body) {
  const all = layOut(name, body);
  const fields = all.filter((field) => field.name !== 'size').map((field) => ({ ...accessOf(field), key: field.name }));
  // A missing coordinate is written, as NaN, so that the library refuses it.
  const whole = /^Spn(Vec\d|Quat)$/.test(name);
  const writes = fields.map(({ key, set }) =>
    whole ? set.replace(`value.${key}`, `value.${key} ?? NaN`) : `if (value.${key} !== undefined) ${set}`,
  );
  const { size } = layoutOf(name);
  return `export interface ${name} { ${fields.map(({ key, type }) => `${key}: ${type}`).join('; ')} }
export const ${name}: Struct<${name}> = {
  size: ${size},
  sized: ${all.length > fields.length},
  read: (memory, at) => ({ ${fields.map(({ key, get }) => `${key}: ${get}`).join(', ')} }),
  write(memory, at, value) {
    ${[...(all.length > fields.length ? [`memory.setUint32(at, ${size}, true)`] : []), ...writes].join(';\n    ')};
  },
};`;
}

/** The names of an enumeration, in order. @type {(name: string, prefix: string, spell?: (text: string) => string) => string} */
function names(name, prefix, spell = camel) {
  const values = matches(header, new RegExp(`\\bSPN_${prefix}_(\\w+)`, 'g')).map(([value = '']) => spell(value));
  return `export const ${name} = ${JSON.stringify(values)} as const;`;
}

function tuning() {
  const tunables = matches(
    read('../../include/spinneret/tuning.hpp'),
    /X\((\w+), (\w+), (\w+), (.+?)f?, (.+?)f?, (.+?)f?, "(.*)", "(.*)"\)/g,
  );
  const groups = [...new Set(tunables.map(([group]) => group))].map((group) => {
    const members = tunables
      .filter(([own]) => own === group)
      .map(([, type, name = '', initial, least, most, unit, meaning]) => {
        const range = type === 'bool' ? '' : ` From ${least} to ${most}${unit ? ` ${unit}` : ''}.`;
        return `/** ${meaning}.${range} @default ${initial} */ ${camel(name)}: ${type === 'bool' ? 'boolean' : 'number'};`;
      });
    return `${group}: {\n${members.join('\n')}\n};`;
  });
  return `export interface Tuning {\n${groups.join('\n')}\n}`;
}

/** @param {string} list */
const parameters = (list) =>
  matches(list, /(\w+)\s*(?:,|$)/g)
    .filter(([name]) => name !== 'void')
    .map(([name]) => `${name}: number`)
    .join(', ');

const calls = matches(header, /SPN_API [\w *]+ (spn_\w+)\(([^)]*)\)/g);
const callbacks = matches(header, /(\w+) \(\*(\w+)\)\(([^)]*)\)/g);
const abi = `// Generated by tools/abi.mjs.
export type Loose<T> = { readonly [Key in keyof T]?: (T[Key] extends ArrayLike<number> ? T[Key] : Loose<T[Key]>) | undefined };
export interface Struct<T> {
  size: number;
  /** Its first word is its size. */
  sized?: boolean;
  read(memory: DataView, at: number): T;
  /** The memory must be zero. */
  write(memory: DataView, at: number, value: Loose<T>): void;
}
${matches(header, /typedef struct (\w+) \{([^}]*)\}/g)
  .map(([name = '', body = '']) => struct(name, body))
  .join('\n')}
${names('eventTypes', 'EVENT', (text) => camel(text.replace('_', '.')))}
${names('reasons', 'REASON')}
${names('buttons', 'BUTTON')}
${names('steerings', 'STEERING')}
${names('jointKinds', 'JOINT')}
${names('actions', 'ACTION')}
${names('purposes', 'PURPOSE')}
${names('finishes', 'FINISH')}
${names('slotStates', 'SLOT')}
${names('clawStates', 'CLAW')}
${names('outcomes', 'OUTCOME')}
${names('tracks', 'TRACK')}
${tuning()}
export interface Calls {
${calls.map(([name, list = '']) => `  ${name}(${parameters(list)}): number;`).join('\n')}
}
export interface Callbacks {
${callbacks.map(([type, name, list = '']) => `  ${name}(${parameters(list)}): ${type === 'void' ? 'void' : 'number'};`).join('\n')}
}
`;

/** Leaves a file alone that would not change, so that nothing is built again. @type {(path: string, text: string) => void} */
function update(path, text) {
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

const sources = readdirSync(inPackage('src'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts') && path !== 'abi.ts')
  .map((path) => read(`src/${path}`));
const used = [...new Set(['malloc', 'free', ...(sources.join().match(/\bspn_[a-z_]+\b/g) ?? [])])].sort();
const build = process.argv[2] ?? '.';
mkdirSync(build, { recursive: true });
update(inPackage('src/abi.ts'), abi);
update(join(build, 'spinneret.exports'), used.map((name) => `_${name}\n`).join(''));
update(join(build, 'conformance.exports'), [...used, 'spn_js_run_conformance'].map((name) => `_${name}\n`).join(''));
