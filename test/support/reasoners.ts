import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { build, openStudy } from '../../src/index.js';
import { agent, jsonLines } from './arrows.js';
import { scratch } from './minds.js';

const KINDS = {
  upzoning: 'policy',
  cameras: 'policy',
  support: 'stance',
  approval: 'stance',
  rent: 'cost',
  taxes: 'cost',
  crime: 'risk',
  noise: 'risk',
  parking: 'value',
  privacy: 'value',
  safety: 'value',
  jobs: 'outcome',
};

/** An agent on upzoning (stance `support`) or cameras (stance `approval`), whose links are stated, with a quote. */
export function reasoner(id, arrows, fields = {}) {
  const link = { origin: 'stated', evidence: [{ source: `${id}.txt`, quote: `words of ${id}` }], ...fields.link };
  const made = agent(id, arrows, { kinds: KINDS, ...fields, link });
  const held = (kind) => made.concepts.filter((concept) => concept.kind === kind).map((concept) => concept.id);
  return { ...made, stances: held('stance'), assume: Object.fromEntries(held('policy').map((name) => [name, 'high'])) };
}

/** Opens a study until the test ends. */
export function opened(directory) {
  const study = openStudy(directory);
  onTestFinished(() => study.close());
  return study;
}

/** An open study of these agents, and `at(name)` for paths beside it. */
export async function studyOf(agents, files = {}) {
  const folder = scratch({ 'agents.jsonl': jsonLines(agents), ...files });
  const at = (name) => join(folder, name);
  await build(at('study'), [at('agents.jsonl')], { matcher: 'words' });
  return { study: opened(at('study')), at, folder };
}

export const marginsOf = (shares) =>
  Object.entries(shares).flatMap(([attribute, levels]) =>
    Object.entries(levels).map(([level, share]) => ({ attribute, level, share })),
  );
