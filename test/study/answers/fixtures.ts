import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ask, build, openStudy } from '../../../src/index.js';
import { agent, jsonLines } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';

export const SUPPORT = 'Do you support tolls?';
export const sigmoid = (x) => 1 / (1 + Math.exp(-x));
export const ids = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

/** Thinks that tolls raise prices, and minds that. */
export const tollPayer = (id, fields = {}) =>
  agent(id, 'tolls -> price 2, price -> support -2', {
    assume: { tolls: 'high' },
    kinds: { tolls: 'policy', price: 'cost', support: 'stance' },
    ...fields,
  });

/** A study built from these files, open until the test ends. `add` builds more into it. */
export async function studyOf(files, inputs = Object.keys(files), options = {}) {
  const folder = scratch(files);
  const directory = join(folder, 'study');
  const add = (names) =>
    build(
      directory,
      names.map((name) => join(folder, name)),
      { matcher: 'words', ...options },
    );
  const built = await add(inputs);
  const study = openStudy(directory);
  onTestFinished(() => study.close());
  return { study, folder, built, add };
}

export const studyOfAgents = (agents) => studyOf({ 'agents.jsonl': jsonLines(agents) });

export const row = (person, question, more = {}) => ({ person, question, min: 0, max: 1, ...more });

export async function answerOf(study, person, question, more, options) {
  return (await ask(study, [row(person, question, more)], options)).predictions[0];
}
