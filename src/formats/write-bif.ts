import { lookUp, range } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { type CausalModel, probabilityOfHigh, type Variable } from '../network/causal-model.js';
import { findCycle } from './find-cycle.js';
import { rowCount, rowStates } from './row-states.js';

const MAX_PARENTS = 20;
const KEYWORD = /^(?:network|variable|probability|property|type|discrete|default|table)$/i;

interface Names {
  id: string;
  states: string[];
}

/** A model as BIF, every mechanism a full table. Names are made plain; a comment keeps each one that changed. */
export function writeBif(model: CausalModel, name: string): string {
  const { variables } = model;
  const cycle = findCycle(variables);
  if (cycle) throw new InputError(`BIF cannot hold a loop: ${cycle.join(' -> ')}`, name);
  const crowded = variables.find((variable) => variable.parents.length > MAX_PARENTS);
  if (crowded) {
    const why = `"${crowded.id}" has ${crowded.parents.length} parents; a BIF table is written for at most ${MAX_PARENTS}`;
    throw new InputError(why, name);
  }
  const ids = plainNames(variables.map(({ id }) => id));
  const names = new Map(variables.map(({ id, states }, at) => [id, { id: ids[at], states: plainNames(states) }]));
  const [title] = plainNames([name]);
  return [
    `${renaming(title, name)}network ${title} {\n}\n`,
    ...variables.map((variable) => variableBlock(variable, lookUp(names, variable.id))),
    ...variables.map((variable) => tableBlock(variable, names)),
  ].join('');
}

/** Distinct identifiers. A name that already is one keeps it. */
function plainNames(originals: string[]): string[] {
  const isPlain = (name: string): boolean => /^[A-Za-z]\w*$/.test(name) && !KEYWORD.test(name);
  const taken = new Set(originals.filter(isPlain));
  return originals.map((original) => {
    if (isPlain(original)) return original;
    const letters = original.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\W+/g, '_');
    const stem = isPlain(letters) ? letters : `x_${letters}`;
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}_${copy}`;
    taken.add(name);
    return name;
  });
}

/** The original is percent-encoded where it could be taken for BIF. */
function renaming(name: string, original: string): string {
  if (name === original) return '';
  const bytes = (text: string): string =>
    Array.from(new TextEncoder().encode(text), (byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  return `// ${name} stands for: ${original.replace(/[^\w .<>=+-]+/g, bytes)}\n`;
}

function variableBlock(variable: Variable, { id, states }: Names): string {
  const renamed = states.map((state, at) => renaming(state, variable.states[at])).join('');
  const type = `type discrete [ ${states.length} ] { ${states.join(', ')} };`;
  return `${renaming(id, variable.id)}${renamed}variable ${id} {\n  ${type}\n}\n`;
}

function rowsOf({ mechanism, parents }: Variable): number[][] {
  if (mechanism.type === 'table') return mechanism.rows;
  const values = parents.map(() => [0, 1]);
  return range(rowCount(values)).map((row) => {
    const high = probabilityOfHigh(mechanism, rowStates(values, row));
    return [1 - high, high];
  });
}

function tableBlock(variable: Variable, names: Map<string, Names>): string {
  const { id } = lookUp(names, variable.id);
  const parents = variable.parents.map((parent) => lookUp(names, parent));
  const rows = rowsOf(variable).map((row) => row.join(', '));
  if (parents.length === 0) return `probability ( ${id} ) {\n  table ${rows[0]};\n}\n`;
  const states = parents.map((parent) => parent.states);
  const lines = rows.map((row, at) => `  (${rowStates(states, at).join(', ')}) ${row};\n`);
  return `probability ( ${id} | ${parents.map((parent) => parent.id).join(', ')} ) {\n${lines.join('')}}\n`;
}
