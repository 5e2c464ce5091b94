import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fullRecapText } from '../../../src/cli/text/recap-text.js';
import { ask, calibrate, replication } from '../../../src/index.js';
import { agent } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';
import { completion, mockEndpoint } from '../../support/mock-endpoint.js';
import { buildTown, copyOf, faultsIn, PEOPLE, scored, supports, using, withAgents } from './town.js';

const town = await buildTown();

const SUPPORT = 'Do you support the tram?';
const row = (person, question, answer, scenario) => ({ person, question, min: 0, max: 10, answer, scenario });
const sides = PEOPLE.map((person) => row(person, SUPPORT, supports(person) ? 9 : 1));
const lunches = PEOPLE.map((person, at) => row(person, 'Do you like soup for lunch?', (7 * at) % 11));
const rival = ({ fidelity }, name) => fidelity.baselines.find((baseline) => baseline.name === name);

test("fidelity is the error of ask's predictions, beside baselines and by subgroup", async () => {
  const result = await scored(town, { answers: sides });
  const { predictions } = await using(town, (study) => ask(study, sides));
  for (const { person, prediction } of predictions)
    expect(result.fidelity.predictions.find((one) => one.person === person).prediction).toBeCloseTo(prediction);
  // Stated sides are anchored at 8.5 and 1.5.
  expect(result.fidelity).toMatchObject({
    score: expect.closeTo(0.95),
    mae: expect.closeTo(0.05),
    spread: expect.closeTo(3.5 / 4),
    crossValidated: false,
  });
  for (const name of ["The question's mean", 'Demographics only', "Another person's graph"])
    expect(rival(result, name).leadInterval[0], name).toBeGreaterThan(0);
  expect(result.groups.map(({ level, subjects }) => [level, subjects[0].fidelity.people])).toEqual([
    ['north', 6],
    ['south', 6],
  ]);
  expect(fullRecapText(result)).toMatch(/Fidelity by subgroup[\s\S]*Better than: /);
  expect(faultsIn(result)).toEqual([]);
});

test('changing a held-out answer changes no prediction', async () => {
  const predicted = async (calibration, answers) => {
    const folder = copyOf(town);
    await using(folder, (study) => calibrate(study, calibration));
    const { fidelity } = await scored(folder, { answers });
    expect(fidelity.crossValidated).toBe(true);
    return fidelity.predictions.map(({ person, question, prediction }) => ({ person, question, prediction }));
  };
  const answers = [...sides, ...lunches];
  const changed = answers.map((one) => (one.person === 'p3' ? { ...one, answer: 10 - one.answer } : one));
  const original = await predicted(answers, answers);
  expect(await predicted(answers, changed)).toEqual(original);
  // Calibrated on, it may inform other folds, but never its own person.
  const refitted = await predicted(changed, changed);
  const theirs = (predictions) => predictions.filter(({ person }) => person === 'p3');
  expect(theirs(refitted)).toEqual(theirs(original));
  expect(refitted).not.toEqual(original);
});

test('a calibrated answer is noticed under another wording', async () => {
  const folder = copyOf(town);
  await using(folder, (study) => calibrate(study, sides));
  const { fidelity } = await scored(folder, {
    answers: sides.map((one) => ({ ...one, question: 'Support for tram' })),
  });
  expect(fidelity.crossValidated).toBe(true);
});

test('a fit that arrives in an agent file is not scored', async () => {
  const folder = copyOf(town);
  const fitted = await using(folder, async (study) => {
    await calibrate(study, lunches);
    return [...study.agents()];
  });
  const { fidelity, warnings } = await scored(await withAgents(scratch(), fitted), { answers: lunches });
  expect(fidelity.score).toBeNull();
  expect(warnings.join()).toContain('imported with a fit');
});

test('a rating that anchored the stance is not scored as a prediction', async () => {
  const person = agent('p', 'tax -> support 1');
  const concepts = person.concepts.map((held) =>
    held.id === 'support' ? { ...held, anchor: { probability: 0.9 } } : held,
  );
  const { fidelity } = await scored(await withAgents(scratch(), [{ ...person, concepts }]), {
    answers: [row('p', 'support', 9)],
  });
  expect(fidelity).toMatchObject({ score: null, reason: expect.stringContaining('anchored') });
});

test('before-and-after answers test change, and second answers give a ceiling', async () => {
  const backers = sides.filter(({ person }) => supports(person));
  const after = (answer) =>
    backers.map(({ person }) => row(person, SUPPORT, answer, 'tram=high; pollution=high; stress=high'));
  const fell = await scored(town, { answers: [...backers, ...after(6), row('p0', SUPPORT, 7)] });
  const rose = await scored(town, { answers: [...backers, ...after(10)] });
  expect([fell, rose].map(({ adaptability }) => adaptability.changeDirection.score)).toEqual([1, 0]);
  expect(rose.adaptability.score).toBeLessThan(fell.adaptability.score);
  expect(rival(fell, 'No change')).toMatchObject({ answers: 6, rmse: expect.closeTo(0.3) });
  expect(fell.fidelity.retest.score).toBeCloseTo(0.8);
  expect(fell.fidelity.overRetest).toBeCloseTo(0.95 / 0.8);
});

test.each([
  ['person', [row('stranger', SUPPORT, 3)], 'no answer is from a person'],
  ['question', lunches, 'no question matches'],
])('answers that match no %s give a null with its reason', async (_what, answers, reason) => {
  const result = await scored(town, { answers });
  expect(result.fidelity).toMatchObject({ score: null, reason: expect.stringContaining(reason) });
  expect(fullRecapText(result)).toContain('Not validated against people');
  expect(faultsIn(result)).toEqual([]);
});

test('a subject of your own is scored, and never sees an answer', async () => {
  const seen = [];
  const answer = (question) => {
    seen.push(question);
    return supports(question.person) ? 9 : Number.NaN;
  };
  const { subjects } = await scored(town, { answers: sides, subjects: [{ name: 'Mine', answer }] });
  expect(subjects.at(-1)).toMatchObject({
    name: 'Mine',
    traceability: { score: null, reason: 'it gives no reasons' },
    adaptability: { score: 0 },
    fidelity: { score: expect.closeTo(1 - Math.sqrt(0.4 ** 2 / 2)) },
  });
  expect(seen.filter((question) => 'answer' in question)).toEqual([]);
});

test('personas are asked through the model, and only one is given the transcript', async () => {
  const mock = await mockEndpoint(({ user }) => {
    const reasons = /one of (\[.*\])/.exec(user);
    return completion(
      reasons
        ? { quote: 'the tram', reason: JSON.parse(reasons[1])[0] }
        : { answer: user.includes('I oppose') ? 1 : 9 },
    );
  });
  const result = await scored(copyOf(town), {
    answers: sides,
    sample: 6,
    model: { name: 'mock', baseUrl: mock.baseUrl },
  });
  const [told, untold] = result.subjects.slice(-2);
  expect(told).toMatchObject({
    name: 'Persona, transcript (mock)',
    fidelity: { score: 1, people: 6 },
    adaptability: { score: 0 },
  });
  expect(untold.fidelity.score).toBeLessThan(0.8);
  expect(result.unanswered).toBe(0);
});

test('replication counts signs, significance and false positives', async () => {
  const folder = scratch({
    'given.csv': `effect,kind,human,human_p,simulated,simulated_p
a,main,2,0.01,1,0.01
b,main,2,<.05,4,0.3
c,main,1,0.01,-3,0.01
d,main,0.1,0.6,1,0.01
e,interaction,0.1,0.6,0,0.9`,
    'run.csv': `effect,human,human_p,scenario,by,level,versus
dirt,-0.1,0.01,pollution rises,,,
dirt by area,0,0.9,pollution rises,area,north,south`,
    'bad.csv': 'effect,human,human_p\na,1,7',
  });
  const run = (name) => using(copyOf(town), (study) => replication(study, join(folder, name)));
  const { main, interaction } = await run('given.csv');
  expect([main.replicated, main.sign, main.significance, main.falsePositives].map(({ score }) => score)).toEqual([
    1 / 3,
    2 / 3,
    0.5,
    1,
  ]);
  expect(main.sizeRatio).toBe(0.5);
  expect([interaction.replicated.score, interaction.falsePositives.score]).toEqual([null, 0]);
  const ran = await run('run.csv');
  expect([ran.main.sign.score, ran.interaction.falsePositives.score]).toEqual([1, 0]);
  await expect(run('bad.csv')).rejects.toThrow(/bad.csv:2: human_p must be from 0 to 1/);
});
