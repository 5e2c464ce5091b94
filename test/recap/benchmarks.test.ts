import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blind, readItems } from '../../eval/hugagent/items.js';
import { respond } from '../../eval/hugagent/respond.js';
import { ati, PUBLISHED, score } from '../../eval/hugagent/score.js';
import { bestOf, fittedOpenness } from '../../eval/persuasion/openness.js';
import { outOfFold, regression } from '../../eval/persuasion/validation.js';
import { jsonLines } from '../support/arrows.js';
import { scratch } from '../support/minds.js';

const common = {
  item_id: 1,
  participant_id: 'p',
  topic: 'zoning',
  context_qas: [{ question: 'Your view?', answer: 'I support upzoning. Upzoning lowers rents.' }],
};
const attribution = (answer, rest = {}) => ({
  ...common,
  task_type: 'belief_attribution',
  task_question: 'What do they think is the effect of upzoning on rents?',
  answer_options: { A: 'A positive effect', B: 'A negative effect' },
  answer,
  ...rest,
});
const update = (question_id, user_answer, rest = {}) => ({
  ...common,
  task_type: 'belief_update',
  task_question: 'Do you support upzoning?',
  question_type: 'opinion',
  scale: [1, 10],
  ...{ question_id, user_answer, ...rest },
});
const parsed = (items) => readItems(join(scratch({ 'items.jsonl': jsonLines(items) }), 'items.jsonl'));

test("HugAgent's index on the published rows", () => {
  expect(ati(PUBLISHED['GPT-4o'])).toBeCloseTo(67.56, 1);
  expect(ati(PUBLISHED['People, retested'])).toBeCloseTo(100);
  expect(ati(PUBLISHED.Random)).toBe(0);
  expect(Math.abs(ati(PUBLISHED['Llama 3.3 70B']) - 69.84)).toBeLessThan(0.5);
  expect(Math.abs(ati(PUBLISHED['Generative Agents']) - 62.43)).toBeLessThan(0.5);
});

test('HugAgent items are scored by topic, as worked by hand', () => {
  const cases = [
    [attribution('A'), 'A'],
    [attribution('A/B'), 'B'],
    [attribution('B'), 'A'],
    [attribution('A/B'), undefined],
    [attribution('B', { topic: 'healthcare' }), 'B'],
    [update('1.1', 5), 7],
    [update('1.2', 8), 8],
    [update('1.3', 2), 9],
    [update('1.4', 5), undefined],
    [update('1.1r', 1, { question_type: 'reason_evaluation', scale: '1-5' }), 3],
  ];
  const { overall } = score(parsed(cases.map(([item]) => item)).map((item, at) => ({ item, response: cases[at][1] })));
  expect(overall).toEqual({
    state: (2 / 4 + 1) / 2,
    update: 2 / 5,
    mae: (1 + 0 + 3.5 + 6 + 2) / 5,
    direction: expect.closeTo(0.3 * (2 / 3) + 0.7 * (1 / 2)),
  });
});

test('agents answer both HugAgent tasks from the context alone', async () => {
  const items = parsed([attribution('B', { source_qa: 'hidden', reasoning: 'hidden' }), update('1.1', 3)]).map(blind);
  expect(JSON.stringify(items)).not.toMatch(/hidden|user_answer|"answer":"B"/);
  expect([...(await respond(items, { matcher: 'words' })).values()]).toEqual(['B', 9]);
  expect(() => parsed([update('1.1', 'many')])).toThrow(/items.jsonl:1: user_answer/);
});

test("the persuasion folds keep a person's outcomes from their own predictions", () => {
  const rounds = Array.from({ length: 20 }, (_, at) => ({ person: `p${at >> 1}` }));
  const [indices, x] = [[...rounds.keys()], rounds.map((_, at) => (7 * at) % 5)];
  const line = x.map((value) => 2 * value + 1);
  const candidates = [{ unmoved: x.map(() => 0), persuaded: x.map(() => 100) }];
  expect(outOfFold(regression([x], line), rounds, indices, 10, 1)).toEqual(line.map((value) => expect.closeTo(value)));
  for (const learner of [
    (target) => regression([x], target),
    (target) => bestOf(candidates, [fittedOpenness(target, x)], target),
  ]) {
    const [honest, altered] = [line, line.with(0, 900)].map((target) =>
      outOfFold(learner(target), rounds, indices, 10, 1),
    );
    expect(altered.slice(0, 2)).toEqual(honest.slice(0, 2));
    expect(altered).not.toEqual(honest);
  }
});
