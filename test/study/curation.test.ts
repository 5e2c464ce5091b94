import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  build,
  editLink,
  interview,
  listEdits,
  listMerges,
  loadScenario,
  mergeConcepts,
  openStudy,
  simulate,
  trace,
  transfer,
  undoEdit,
  undoMerge,
} from '../../src/index.js';
import { agent, doing, jsonLines } from '../support/arrows.js';
import { scratch } from '../support/minds.js';

const SAID =
  'person,text\nann,Tolls reduce traffic. Tolls increase safety.\nbob,Tolls reduce congestion. Tolls increase danger.\n';

async function built(files = { 'said.csv': SAID }, options = {}) {
  const folder = scratch(files);
  const rebuild = (more) =>
    build(join(folder, 'study'), [join(folder, Object.keys(files)[0])], {
      topics: ['tolls'],
      matcher: 'words',
      ...options,
      ...more,
    });
  await rebuild();
  const study = openStudy(join(folder, 'study'));
  onTestFinished(() => study.close());
  const weight = (person, from, to) =>
    study.agent(person).links.find((link) => link.from === from && link.to === to)?.weight;
  return { folder, study, rebuild, weight };
}

test('edits survive a rebuild, keep the quote, and can be undone', async () => {
  const { study, rebuild, weight } = await built();
  const before = study.agent('ann');
  await editLink(study, { person: 'ann', from: 'Tolls', to: 'traffic', action: 'flip' });
  await editLink(study, { person: 'ann', from: 'tolls', to: 'safety', action: 'reject' });
  await rebuild();
  expect(study.agent('ann').links.find(({ to }) => to === 'traffic')).toMatchObject({
    weight: 2,
    origin: 'edited',
    evidence: [{ source: 'said.csv' }],
  });
  expect(weight('ann', 'safety', 'support-for-tolls')).toBeUndefined();
  expect(listEdits(study).map(({ action }) => action)).toEqual(['flip', 'reject']);
  await undoEdit(study, 'ann');
  expect(await undoEdit(study, 'ann')).toEqual(before);
  await expect(editLink(study, { person: 'ann', from: 'traffic', to: 'tolls', action: 'flip' })).rejects.toThrow(
    /unknown link/,
  );
});

test('an imported agent can be edited and restored', async () => {
  const { study, weight } = await built({ 'agents.jsonl': jsonLines([agent('p', 'a -> support 1')]) });
  const before = study.agent('p');
  await editLink(study, { person: 'p', from: 'a', to: 'support', action: 'reweight', weight: -3 });
  expect(weight('p', 'a', 'support')).toBe(-3);
  expect(await undoEdit(study, 'p')).toEqual(before);
});

test('a merge survives a rebuild, and an edit made under it survives its undoing', async () => {
  const { study, rebuild, weight } = await built();
  await mergeConcepts(study, 'danger', 'safety', { flip: true });
  await rebuild();
  expect(weight('bob', 'tolls', 'safety')).toBe(-2);
  expect(listMerges(study).merges).toEqual([{ from: 'danger', into: 'safety', flip: true, by: 'researcher' }]);
  await editLink(study, { person: 'bob', from: 'tolls', to: 'safety', action: 'reweight', weight: -1 });
  await undoMerge(study, 'danger');
  expect(weight('bob', 'tolls', 'danger')).toBe(1);
  expect(weight('bob', 'tolls', 'safety')).toBeUndefined();
});

test('a codebook names the concepts', async () => {
  const { folder, study, rebuild } = await built({
    'said.csv': SAID,
    'codes.yaml': '- { id: T1, label: Road traffic, synonyms: [traffic, congestion] }\n',
  });
  await rebuild({ codebook: join(folder, 'codes.yaml') });
  expect(study.profile().concepts.find(({ id }) => id === 'T1')).toMatchObject({ label: 'Road traffic', people: 2 });
});

test('inflections are one concept, unless wording is kept', async () => {
  const files = { 'said.csv': 'person,text\nann,Tolls raise prices.\nbob,Tolls raise the price.\n' };
  const prices = async (matcher) =>
    (await built(files, { matcher })).study.profile().concepts.filter(({ id }) => id.startsWith('price'));
  expect(await prices('words')).toHaveLength(1);
  expect(await prices('none')).toHaveLength(2);
});

test('plain words are compiled and saved, and a correction to the file holds', async () => {
  const { study } = await built();
  const { scenario, file } = await loadScenario(study, 'traffic falls by a tenth');
  expect(scenario.operations).toEqual([{ op: 'do', concept: 'traffic', value: 'low' }]);
  writeFileSync(file, readFileSync(file, 'utf8').replace('value: low', 'value: 0.4'));
  expect((await loadScenario(study, 'traffic falls by a tenth')).scenario.operations[0].value).toBe(0.4);
});

test('an interview can be paused and resumed, never repeats itself, and becomes an agent', async () => {
  const folder = scratch();
  const asked = [];
  const sitting = (answers) =>
    interview(folder, {
      person: 'cy',
      topic: 'tolls',
      matcher: 'words',
      ask: async (question) => {
        if (answers.length > 0) asked.push(question);
        return answers.shift();
      },
    });
  expect(await sitting(['I support tolls. Tolls reduce traffic.'])).toMatchObject({ ended: null, exchanges: 1 });
  const result = await sitting(new Array(30).fill('No idea.'));
  expect(result.ended).not.toBeNull();
  expect(new Set(asked).size).toBe(asked.length);
  expect(result.build.topics[0]).toMatchObject({ people: 1, withoutSide: 0, withoutReasons: 0 });
});

test('after borrowing, own-only gives what the study gave before', async () => {
  const said =
    'person,text\nann,I support tolls. Tolls reduce traffic.\nbob,Tolls reduce traffic. Tolls raise prices.\ncyd,Tolls reduce traffic. Tolls raise prices.\n';
  const { study } = await built({ 'said.csv': said });
  const effect = async (options) => (await simulate(study, doing('traffic', 'high'), options)).effect;
  const before = await effect();
  await transfer(study, { minScore: 0 });
  expect(await effect()).not.toBeCloseTo(before, 4);
  expect(await effect({ ownOnly: true })).toBeCloseTo(before, 12);
});

test('a trace flags a belief that contradicts a known fact, and does not correct it', async () => {
  const { folder, study } = await built();
  const before = trace(study, 'ann', doing('traffic', 'high'));
  const settings = join(folder, 'study/study.yaml');
  writeFileSync(
    settings,
    `${readFileSync(settings, 'utf8')}facts:\n  - { from: tolls, to: traffic, effect: raises }\n`,
  );
  expect(before.flags).toEqual([]);
  expect(trace(study, 'ann', doing('traffic', 'high'))).toEqual({
    ...before,
    flags: [expect.stringContaining('traffic')],
  });
});
