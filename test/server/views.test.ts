import { afterAll, beforeAll, expect, test } from 'vitest';
import { estimate, openStudy, peoplePage, populationPaths, sharedMap } from '../../src/index.js';
import { scratch } from '../support/minds.js';
import { addAgents, person } from './support.js';

const scenario = { operations: [{ op: 'do', concept: 'rent', value: 'high' }] };
const sigmoid = (x) => 1 / (1 + Math.exp(-x));
/** Worked out from the model's formula: the policy leaves rent high with probability sigmoid(-1). */
const effectOf = (weight) => (1 - sigmoid(-1)) * (sigmoid(weight / 2) - sigmoid(-weight / 2));
let study: ReturnType<typeof openStudy>;

beforeAll(async () => {
  const agents = [
    person('p1', -2, { weight: 3, attributes: { area: 'north' } }),
    person('p10', -4, { attributes: { area: 'south' } }),
    person('p2', 1, { attributes: { area: 'south' } }),
    person('p3', 0, { attributes: { area: 'south' } }),
  ];
  study = openStudy(await addAgents(scratch(), agents));
});
afterAll(() => study.close());

test('like paths add up by weight, and unlike signs stay apart', async () => {
  const { paths, remainder } = await populationPaths(study, scenario);
  expect(paths.map(({ people, example, steps }) => [people, example, steps.at(-1).sign])).toEqual([
    [2, 'p1', -1],
    [1, 'p2', 1],
  ]);
  expect(paths[0].contribution).toBeCloseTo((3 * effectOf(-2) + effectOf(-4)) / 6, 10);
  expect(remainder).toBeCloseTo(0, 10);
  const south = await populationPaths(study, scenario, { filter: { area: 'south' } });
  expect(south.paths[0].contribution).toBeCloseTo(effectOf(-4) / 3, 10);
});

test('the spread counts people and shares out weight', async () => {
  const { spread } = await estimate(study, scenario);
  const held = spread.filter((bin) => bin.scenario.people > 0);
  expect(held.map(({ from, scenario: { people, share } }) => [from, people, share])).toEqual([
    [0.1, 1, 1 / 6],
    [0.2, 1, 3 / 6],
    [0.5, 1, 1 / 6],
    [0.6, 1, 1 / 6],
  ]);
});

test('people are filtered, searched, ordered and paged', async () => {
  const ids = async (options) => (await peoplePage(study, scenario, options)).rows.map((row) => row.person);
  expect(await ids({})).toEqual(['p1', 'p2', 'p3', 'p10']);
  expect(await ids({ order: 'moved', pageSize: 2 })).toEqual(['p10', 'p1']);
  expect(await ids({ order: 'moved', pageSize: 2, page: 9 })).toEqual(['p2', 'p3']);
  expect(await ids({ search: 'P1', filter: { area: 'south' } })).toEqual(['p10']);
});

test('the shared map counts the holders of each sign', () => {
  const { links, matching } = sharedMap(study, { filter: { area: 'south' }, focus: 'support' });
  expect(matching).toBe(3);
  expect(links).toEqual([{ from: 'rent', to: 'support', people: 3, sources: 3, own: 3, positive: 1, negative: 1 }]);
});
