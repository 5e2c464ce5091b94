import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { range } from '../../src/core/collections.js';
import { findMotifs, listMotifs, populationOf } from '../../src/index.js';
import { mineMotifs } from '../../src/motifs/mining/mine-motifs.js';
import { saturation } from '../../src/motifs/mining/saturation.js';
import { occurrencesIn } from '../../src/motifs/mining/shapes.js';
import { agent } from '../support/arrows.js';
import { scratch } from '../support/minds.js';
import { reasoner, studyOf } from '../support/reasoners.js';

const library = listMotifs(scratch());
const parsed = (inputs) => [...populationOf(inputs).agents()];
const RELIEF = 'upzoning -> rent -2, rent -> support -2';
const JEOPARDY = 'cameras -> privacy -2, privacy -> approval 2';

describe('mining', () => {
  it('finds a planted pattern above its null, with its people and topics', () => {
    const people = range(8).map((index) => reasoner(`p${index}`, index < 6 ? `${RELIEF}, crime -> jobs -1` : JEOPARDY));
    const { patterns, library: named } = mineMotifs(parsed(people), library);
    expect(patterns[0]).toMatchObject({
      pattern: 'policy -(-)-> cost -(-)-> stance',
      motif: 'relief',
      support: 6,
      people: ['p0', 'p1', 'p2', 'p3', 'p4', 'p5'],
      topics: [{ topic: 'upzoning', people: 6 }],
    });
    expect(patterns[0].excess).toBeGreaterThan(2);
    // No shuffle can change a graph with one link of each sign.
    expect(named.find(({ id }) => id === 'jeopardy')).toMatchObject({ support: 2, excess: 0, p: 1 });
  });

  it('finds no chain that only a pooled map would hold, and none that was borrowed', () => {
    const halves = range(6).map((index) => reasoner(`p${index}`, RELIEF.split(',')[index % 2]));
    const borrowers = range(3).map((index) => reasoner(`q${index}`, RELIEF, { link: { origin: 'borrowed' } }));
    const { patterns, library: named } = mineMotifs(parsed([...halves, ...borrowers]), library, { minSupport: 1 });
    expect(patterns).toEqual([]);
    expect(named[0].support).toBe(0);
  });

  it('names each shape the same whatever the order of links', () => {
    const [{ concepts, links }] = parsed([agent('p', 'a -> b 1, b -> a -1, a -> c -1, d -> c 1')]);
    const names = (given) =>
      occurrencesIn(concepts, given)
        .map(({ pattern }) => pattern)
        .sort();
    expect(names(links)).toEqual([
      '"a" -(+)-> "b" -(-)-> back',
      '"a" -(-)-> "c" <-(+)- "d"',
      '"b" -(-)-> "a" -(-)-> "c"',
      '"b" <-(+)- "a" -(-)-> "c"',
    ]);
    expect(names(links.toReversed())).toEqual(names(links));
  });

  it('recovers two planted reasoning styles, and sees saturation', async () => {
    const { study } = await studyOf(range(12).map((index) => reasoner(`p${index}`, index % 3 ? RELIEF : JEOPARDY)));
    const { styles, saturation: found } = await findMotifs(study);
    expect(styles.groups.map(({ people, marks }) => [people.length, marks[0].name])).toEqual([
      [8, 'relief'],
      [4, 'jeopardy'],
    ]);
    expect(found.newShare).toBe(0);
    expect(found.saturatedAt).toBeLessThan(8);
  });

  it('finds one style among people who all reason alike', async () => {
    const { study } = await studyOf(range(7).map((index) => reasoner(`p${index}`, RELIEF)));
    expect((await findMotifs(study)).styles).toMatchObject({ separation: null, groups: [{ people: { length: 7 } }] });
  });

  it('gives the mean number of concepts over every subset of interviews', () => {
    const concepts = fc.subarray([...'abcdef'], { minLength: 1 });
    const property = fc.property(fc.array(concepts, { minLength: 1, maxLength: 6 }), (people) => {
      const agents = people.map((held, index) => agent(`p${index}`, held.map((id) => `hub -> ${id} 1`).join()));
      const subsets = range(2 ** people.length).map((bits) => people.filter((_, index) => (bits >> index) & 1));
      for (const { interviews, expected } of saturation(parsed(agents)).curve) {
        const sizes = subsets
          .filter(({ length }) => length === interviews)
          .map((subset) => 1 + new Set(subset.flat()).size);
        expect(expected).toBeCloseTo(sizes.reduce((a, b) => a + b) / sizes.length, 9);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
