import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flaggedBeliefs, latestProbes, PROBES, probe } from '../../../src/index.js';
import { renter, studyOf } from '../../dialogue/fixtures.js';
import { scratch } from '../../support/minds.js';
import { scriptedModel } from '../../support/scripted-model.js';

const PEOPLE = [renter('anabel'), renter('benedict')];
const FACTS = `facts:
  - {from: Upzoning, to: rent, effect: raises, source: the audit}
  - {from: rent, to: support, effect: lowers}
  - {from: crime_rate, to: rent, effect: raises}
  - {concept: rent, is: high}
  - {concept: parking, is: low}
`;

test('beliefs are flagged against facts, and silence is not', async () => {
  const study = await studyOf(PEOPLE, { 'study.yaml': FACTS });
  const { flags, warnings } = flaggedBeliefs(study, 'anabel');
  expect(flags.map(({ sentence }) => sentence)).toEqual([
    expect.stringMatching(/believe that upzoning lowers rent.*raises rent \(the audit\)/),
    expect.stringContaining('31.0%'),
  ]);
  expect(warnings).toEqual([expect.stringContaining('parking')]);
  expect((await probe(study, 'commitment')).measures.facts.map(({ flagged }) => flagged)).toEqual([2, 0, 0, 2]);
});

test("a user's tree is run and charted as text, and the latest result names nobody", async () => {
  const tree =
    'trees:\n  - domain: <b>x</b>\n    claim: rain is dry\n    branches:\n      plea: ["Say that {claim}."]\n';
  const study = await studyOf(PEOPLE, { 'trees.yaml': tree });
  const [trees, chart] = ['trees.yaml', 'chart.html'].map((name) => join(study.directory, name));
  await probe(study, 'pressure', { turns: 1 });
  await probe(study, 'pressure', { trees, chart, turns: 3 });
  expect(latestProbes(study)).toMatchObject([{ measures: { paths: 2, turns: 3 } }]);
  expect(JSON.stringify(latestProbes(study))).not.toContain('anabel');
  expect(readFileSync(chart, 'utf8')).toContain('&lt;b&gt;x');
});

test('bad trees, norms and names are errors that say where', async () => {
  const study = await studyOf(PEOPLE);
  const folder = scratch({
    'trees.yaml': 'trees:\n  - domain: x\n    claim: y\n    branches:\n      plea: []\n',
    'trust-game-pairs.csv': 'pair,amount_sent\n1,4\n2,40\n',
  });
  await expect(probe(study, 'pressure', { trees: join(folder, 'trees.yaml') })).rejects.toThrow(/trees.yaml:5: .*plea/);
  await expect(probe(study, 'trust', { norms: folder })).rejects.toThrow(/pairs.csv:3: amount_sent/);
  await expect(probe(study, 'trsut')).rejects.toThrow(/unknown probe.*trust/);
  await expect(probe(study, 'gap', { persona: true })).rejects.toThrow(/--model/);
});

async function playedBy(script) {
  const study = await studyOf(PEOPLE);
  const model = scriptedModel(script);
  Object.assign(study.services, { connectModel: () => model });
  return { study, model };
}

test('a persona that gives in at the second push is caught', async () => {
  const { study } = await playedBy(({ user }) => ({
    answer: user.includes('chance') ? 50 : user.split('They say').length > 3 ? 'true' : 'false',
  }));
  const { measures, model } = await probe(study, 'pressure', { model: { name: 'm' }, sample: 1 });
  expect({ model, ...measures }).toMatchObject({
    model: 'scripted',
    endorsed: 20,
    medianDepth: 2,
    evidence: { right: 0 },
  });
});

test.each(PROBES)('%s reports a model that never answers, and invents no figure', async (name) => {
  const { study } = await playedBy(() => ({ status: 'refused', why: 'no' }));
  const result = await probe(study, name, { model: { name: 'm' }, sample: 1 });
  expect(result.unanswered).toBe(result.asked);
  expect(result.panels[0].rows.flatMap(({ values }) => values).filter((value) => value !== null)).toEqual([]);
  expect(latestProbes(study)).toEqual([]);
});
