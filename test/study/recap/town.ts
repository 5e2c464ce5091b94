import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, csvLine, openStudy, recap } from '../../../src/index.js';
import { jsonLines } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';

const VIEWS = [
  'I support the tram. The tram reduces traffic. Traffic causes pollution. The tram creates jobs. Rain increases flooding.',
  'I oppose the tram. The tram increases noise. Noise harms sleep. The tram raises taxes. Frost causes potholes.',
  'I support the tram. The tram reduces congestion. Congestion causes stress. The tram improves safety. Heat causes drought.',
  'I oppose the tram. The tram increases crime. Crime reduces tourism. The tram raises rents. Wind causes erosion.',
];
export const PEOPLE = Array.from({ length: 12 }, (_, at) => `p${at}`);
export const supports = (person) => Number(person.slice(1)) % 2 === 0;

/** Twelve invented people, half for a tram and half against. */
export async function buildTown() {
  const rows = PEOPLE.map((person, at) => [person, VIEWS[at % 4], at < 6 ? 'north' : 'south']);
  const folder = scratch({ 'said.csv': [['person', 'text', 'area'], ...rows].map(csvLine).join('') });
  await build(folder, [join(folder, 'said.csv')], { topics: ['tram'], matcher: 'words', attributes: ['area'] });
  return folder;
}

export async function using(folder, work) {
  const study = openStudy(folder);
  try {
    return await work(study);
  } finally {
    study.close();
  }
}

export function copyOf(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** A study in which these agents replace any with their ids. */
export async function withAgents(folder, agents) {
  writeFileSync(join(folder, 'agents.jsonl'), jsonLines(agents));
  await build(folder, [join(folder, 'agents.jsonl')], { matcher: 'words' });
  return folder;
}

export const scored = (folder, options) => using(folder, (study) => recap(study, options));

/** Every figure in a result is finite, every score lies in 0..1, and every null score has its reason. */
export function faultsIn(value, path = '') {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (typeof value !== 'object' || value === null || path.endsWith('.excess')) return [];
  const wrong = 'score' in value && (value.score === null ? !value.reason : !(value.score >= 0 && value.score <= 1));
  return [
    ...(wrong ? [path] : []),
    ...Object.entries(value).flatMap(([key, inner]) => faultsIn(inner, `${path}.${key}`)),
  ];
}
