import { expect, test } from 'vitest';
import { fragility, populationOf, simulate, sweep } from '../../src/index.js';
import { agent, doing } from '../support/arrows.js';

test('a sweep ranks concepts by what simulate gives, and leaves out the assumed policy', async () => {
  const population = populationOf([
    agent('a', 'zoning -> rent -2, rent -> support -3, noise -> support -1', { assume: { zoning: 'high' } }),
    agent('b', 'rent -> support -1, parks -> shade 2'),
  ]);
  const { concepts, assumed } = await sweep(population);
  expect(assumed).toEqual(['zoning']);
  expect(concepts.map(({ concept }) => concept)).toEqual(['rent', 'noise', 'parks', 'shade']);
  for (const { concept, effect } of concepts) {
    const [high, low] = await Promise.all(['high', 'low'].map((value) => simulate(population, doing(concept, value))));
    expect(effect).toBeCloseTo(high.scenario - low.scenario, 12);
  }
});

test('fragility finds the planted person and link that carry a result', async () => {
  const doubters = ['a', 'b', 'c'].map((id) => agent(id, 'x -> cost 2, cost -> support -0.5'));
  const result = await fragility(populationOf([...doubters, agent('zealot', 'x -> support 6')]), doing('x', 'high'));
  const without = await simulate(populationOf(doubters), doing('x', 'high'));
  expect(result.effect).toBeGreaterThan(0);
  expect(result.fragility.people).toMatchObject({ verdict: 'reverses', removed: ['zealot'] });
  expect(result.fragility.people.effectAfter).toBeCloseTo(without.effect, 12);
  expect(result.fragility.links).toMatchObject({ verdict: 'reverses', removed: [{ from: 'x', to: 'support' }] });
  expect(result.fragility.doubt.people).toBeCloseTo(1, 9);
});

test('when everyone agrees, the doubt is all in the strengths, and no people can reverse it', async () => {
  const people = ['a', 'b', 'c'].map((id) => agent(id, 'x -> support 2', { link: { spread: 1 } }));
  const report = (await fragility(populationOf(people), doing('x', 'high'))).fragility;
  expect(report.doubt.links).toBeCloseTo(1, 9);
  expect(report.people.verdict).toBe('holds');
  expect(report.links.verdict).toBe('erases');
});
