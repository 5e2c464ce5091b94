import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { answerQueryFile, causalEffect, loadNetwork, marginals, query } from '../../src/index.js';
import { dataPath, describeWithData } from '../support/shared-data.js';

const json = (...parts) => JSON.parse(readFileSync(dataPath(...parts), 'utf8'));

function worstMiss(model, file) {
  const expected = json(file);
  const answers = answerQueryFile(model, dataPath(file));
  expect(answers.map(({ method }) => method)).toEqual(expected.map(() => 'exact'));
  return Math.max(
    ...expected.flatMap((item, index) =>
      Object.entries(item.expect).map(([state, p]) => Math.abs(answers[index].distribution[state] - p)),
    ),
  );
}

describeWithData('standard networks', () => {
  test('all 280 queries', async () => {
    const files = readdirSync(dataPath('networks/answers'));
    expect(files.flatMap((file) => json('networks/answers', file))).toHaveLength(280);
    for (const file of files) {
      const model = await loadNetwork(dataPath('networks', file.replace('.json', '.bif')));
      expect(worstMiss(model, `networks/answers/${file}`), file).toBeLessThan(1e-9);
    }
  });

  test('files written by other tools', async () => {
    const all = readdirSync(dataPath('networks/formats'), { recursive: true });
    const files = all.filter((file) => /\.(bif|bifxml|xmlbif|net|xdsl)$/.test(file));
    expect(files.length).toBeGreaterThan(25);
    for (const file of files) {
      const model = await loadNetwork(dataPath('networks/formats', file));
      if (file.includes('different-numbers') || file.endsWith('test1.net')) continue;
      const answers = all.includes(`${file}.priors.json`)
        ? `formats/${file}.priors.json`
        : `answers/${basename(file).replace(/\..*/, '')}.json`;
      expect
        .soft(worstMiss(model, `networks/${answers}`), file)
        .toBeLessThan(/pgmpy-written.*\.net$/.test(file) ? 1e-3 : 2e-6);
    }
  });

  // The answers beside this file multiply its raw counts, as no Bayesian network does.
  test('a Hugin file of counts has each row scaled to 1', async () => {
    const model = await loadNetwork(dataPath('networks/formats/agrum-repo/test1.net'));
    const first = (target) => query(model, { target }).distribution['State 1'];
    expect(first('C1')).toBeCloseTo(6 / 14, 12);
    expect(first('C2')).toBeCloseTo(
      0.1 * ((6 / 14) * 0.2 + (8 / 14) * (2 / 11)) + 0.9 * ((6 / 14) * (7 / 12) + (8 / 14) * (29 / 36)),
      12,
    );
  });

  test('one pass for all marginals gives what separate queries give', async () => {
    const model = await loadNetwork(dataPath('networks/hailfinder.bif'));
    const { given } = json('networks/answers/hailfinder.json').find((item) => Object.keys(item.given).length > 1);
    const all = marginals(model, { given });
    for (const { id, states } of model.variables) {
      const { distribution } = query(model, { target: id, given });
      for (const state of states) expect(all.get(id).distribution[state]).toBeCloseTo(distribution[state], 11);
    }
  });
});

function cladderAnswer({ network, query: asked }) {
  const model = {
    variables: network.map(({ id, states, parents, cpt }) => ({
      id,
      states,
      parents,
      mechanism: { type: 'table', rows: cpt },
    })),
  };
  const { type, treatment, outcome, mediators, target, state } = asked;
  const one = (conditions) => query(model, { target: outcome, ...conditions }).distribution['1'];
  if (type === 'marginal') return one({});
  if (type === 'correlation') return one({ given: { [treatment]: '1' } }) - one({ given: { [treatment]: '0' } });
  if (treatment) return causalEffect(model, { measure: type, treatment, outcome, mediators }).value;
  const value = query(model, { target, do: asked.do, actual: asked.given }).distribution[state];
  if (type !== 'det-counterfactual') {
    expect(
      causalEffect(model, { measure: type, treatment: Object.keys(asked.do)[0], outcome: target }).value,
    ).toBeCloseTo(value, 12);
  }
  return value;
}

describeWithData('CLadder', () => {
  test('all 700 cases', () => {
    const cases = ['cases', 'disputed', 'coupling'].flatMap((name) => json('cladder', `${name}.json`));
    expect(cases).toHaveLength(700);
    for (const item of cases) {
      expect(Math.abs(cladderAnswer(item) - (item.expect.comonotone ?? item.expect)), item.id).toBeLessThan(1e-9);
    }
  });
});
