import { expect, test } from 'vitest';
import { motifReuse, populationOf } from '../../src/index.js';
import { agent } from '../support/arrows.js';

/** Someone who reasons through a cost or through a value on each of two topics. */
function reasoner(id, [first, second]) {
  const kinds = { a: 'policy', b: 'policy', x: first, y: second, sa: 'stance', sb: 'stance' };
  return agent(id, 'a -> x 1, x -> sa -1, b -> y 1, y -> sb -1', { kinds, stances: ['sa', 'sb'] });
}
const reuseOf = (styles) => motifReuse(populationOf(styles.map((style, at) => reasoner(`p${at}`, style))).agents());

test('a pattern covers a topic only if it was used on another', async () => {
  const carried = await reuseOf(Array(4).fill(['cost', 'cost']));
  const apart = await reuseOf(Array(4).fill(['cost', 'value']));
  const coverage = ({ covered, acrossTopics, withinPerson }) =>
    [covered, acrossTopics.covered, withinPerson.covered].map(({ score }) => score);
  expect(coverage(carried)).toEqual([1, 1, 1]);
  expect(coverage(apart)).toEqual([1, 0, 0]);
});

test("a person's own patterns never cover them", async () => {
  const { covered } = await reuseOf(['cost', 'value', 'risk'].map((kind) => [kind, kind]));
  expect(covered.score).toBe(0);
});

test('what any rewiring keeps earns nothing', async () => {
  expect(await reuseOf(Array(4).fill(['cost', 'cost']))).toMatchObject({ score: 0, shuffled: { score: 1 } });
});
