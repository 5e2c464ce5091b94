import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ask, calibrate, saveScenario } from '../../../src/index.js';
import { agent, doing } from '../../support/arrows.js';
import { minds, mindsJson } from '../../support/minds.js';
import { answerOf, row, SUPPORT, sigmoid, studyOfAgents, tollPayer } from './fixtures.js';

const PRICE = sigmoid(1);
const BASELINE = PRICE * sigmoid(-1) + (1 - PRICE) * sigmoid(1);

describe('ask', () => {
  it("gives the graph's probability on the row's scale, in row order", async () => {
    const { study } = await studyOfAgents([tollPayer('a'), tollPayer('b', { biases: { price: -1 } })]);
    const { predictions, warnings } = await ask(study, [
      row('a', SUPPORT, { min: 1, max: 5 }),
      row('b', 'Will prices rise?'),
      row('a', 'Do you oppose tolls?'),
      row('a', 'Will prices fall?', { min: -10, max: 10 }),
    ]);
    const expected = [1 + 4 * BASELINE, 0.5, 1 - BASELINE, 10 - 20 * PRICE];
    expect(predictions.map(({ prediction }) => prediction)).toEqual(expected.map((value) => expect.closeTo(value, 9)));
    expect(predictions[0].trace.links).toMatchObject([
      { from: 'price', contribution: expect.closeTo(BASELINE - 0.5, 9) },
    ]);
    expect(warnings).toEqual([]);
  });

  it('takes a scenario in every form', async () => {
    const { study } = await studyOfAgents([tollPayer('a')]);
    saveScenario(study, 'cheap', doing('price', 'low'));
    for (const scenario of [
      'price=low',
      'do(Price = LOW)',
      'price=0; tolls=high',
      'observe price=low',
      'cheap',
      'prices fall',
    ]) {
      const { prediction, trace } = await answerOf(study, 'a', SUPPORT, { scenario });
      expect(prediction, scenario).toBeCloseTo(sigmoid(1), 9);
      expect(trace.paths[0].links.at(-1)).toMatchObject({ from: 'price', to: 'support' });
    }
    expect((await answerOf(study, 'a', 'Would you support tolls if prices fell?')).prediction).toBeCloseTo(
      sigmoid(1),
      9,
    );
  });

  it('flags no view, and a loose match', async () => {
    const { study } = await studyOfAgents([tollPayer('a'), agent('b', 'rain -> mud 1')]);
    const { predictions, warnings } = await ask(study, [
      row('a', 'Do you like jazz?', { min: 1, max: 7 }),
      row('b', SUPPORT),
      row('a', 'Greedy shopkeepers will raise prices'),
    ]);
    expect(predictions).toMatchObject([
      { prediction: 4, basis: 'no view' },
      { prediction: 0.5, basis: 'no view' },
      {
        prediction: expect.closeTo(1 - BASELINE, 9),
        basis: 'loose',
        trace: { links: [{ from: 'price', origin: 'assumed' }] },
      },
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/^No view.* 2 of 3 rows.*jazz/),
      expect.stringMatching(/loosely in 1 of 3/),
    ]);
  });
});

describe('bad answers', () => {
  it.each([
    ['a,Q,1,5,6,', /:3: the answer 6 is outside its scale, 1 to 5/],
    ['nobody,Q,1,5,3,', /:3: unknown person "nobody"/],
    ['a,Q,5,1,3,', /:3: the scale's min \(5\) must be below/],
    ['a,Q,1,5,often,', /:3: answer must be a number, not "often"/],
    ['a,,1,5,3,', /:3: the question is blank/],
    ['a,Q,1,5,3,pryce=high', /:3: unknown concept "pryce". Nearest: "price"/],
    ['a,Q,1,5,3,price=dear', /:3: .*expected high, low/],
  ])('%s is named with its line, and changes nothing', async (line, message) => {
    const { study, folder } = await studyOfAgents([tollPayer('a')]);
    const before = study.agent('a');
    writeFileSync(
      join(folder, 'answers.csv'),
      `person,question,min,max,answer,scenario\na,${SUPPORT},1,5,5,\n${line}\n`,
    );
    await expect(calibrate(study, join(folder, 'answers.csv'))).rejects.toThrow(message);
    expect(study.agent('a')).toEqual(before);
  });
});

it('calibrates and asks from the command line', async () => {
  const { folder } = await studyOfAgents([tollPayer('a'), tollPayer('b')]);
  writeFileSync(
    join(folder, 'answers.csv'),
    `person,question,min,max,answer\na,${SUPPORT},1,5,4\nb,Is jazz dead?,1,5,\n`,
  );
  const fitted = await minds(folder, ['calibrate', '--study', 'study', '--answers', 'answers.csv']);
  expect(fitted.stdout).toMatch(/Set aside 1 row.*answers.csv:3.*\n.*carries over to 1 person/);
  expect(await mindsJson(folder, ['ask', '--study', 'study', '--questions', 'answers.csv'])).toMatchObject([
    { person: 'a', question: SUPPORT, prediction: expect.closeTo(4, 6) },
    { person: 'b', prediction: 3, basis: 'no view' },
  ]);
});
