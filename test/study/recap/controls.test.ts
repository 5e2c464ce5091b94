import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keyOf, randomStream } from '../../../src/core/random.js';
import { build, mergeConcepts } from '../../../src/index.js';
import { shuffleLinks } from '../../../src/motifs/shuffle-links.js';
import { anonymousRecap } from '../../../src/recap/scorecard.js';
import { agent } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';
import { buildTown, copyOf, faultsIn, scored, using, withAgents } from './town.js';

const town = await buildTown();
await using(town, (study) => mergeConcepts(study, 'congestion', 'traffic'));
const agents = await using(town, (study) => [...study.agents()]);
const sound = await scored(town);

const eachLink = (change) => (person) => ({
  ...person,
  links: person.links.map((link) => ({ ...link, ...change(link) })),
});
const damaged = async (damage) => scored(await withAgents(copyOf(town), agents.map(damage)));
const STANCE = 'support-for-tram';

describe('damaged agents, built back into their study', () => {
  const invented = eachLink(({ evidence }) => ({
    evidence: evidence.map((one) => ({ ...one, quote: 'Owls told me so.' })),
  }));
  const linkedToAll = (person) => {
    const loose = person.concepts.filter(
      ({ id }) => id !== STANCE && !person.links.some(({ from, to }) => from === id && to === STANCE),
    );
    return { ...person, links: [...person.links, ...loose.map(({ id }) => ({ from: id, to: STANCE, weight: 2 }))] };
  };

  test.each([
    ['invented quotes', invented, ['traceability']],
    ['flipped signs', eachLink(({ weight }) => ({ weight: -weight })), ['traceability', 'adaptability']],
    [
      'shuffled links',
      (person) => ({ ...person, links: shuffleLinks(person, randomStream(keyOf(7, person.id))) }),
      ['traceability', 'adaptability', 'motifReuse'],
    ],
    [
      "another person's graph",
      ({ id }) => ({
        ...agents.find((other) => other.id === `p${(Number(id.slice(1)) + 1) % 12}`),
        id,
      }),
      ['traceability', 'adaptability'],
    ],
    ['never moving', eachLink(() => ({ weight: 0 })), ['traceability', 'adaptability']],
    ['moving at anything', linkedToAll, ['traceability', 'adaptability']],
  ])('%s lowers what it should', async (_name, damage, axes) => {
    const result = await damaged(damage);
    for (const axis of axes) expect(result[axis].score, axis).toBeLessThan(0.9 * sound[axis].score);
    expect(faultsIn(result)).toEqual([]);
  });

  test('an unchanged copy scores the same', async () => {
    const copy = await damaged((person) => person);
    expect(sound.adaptability.score).toBe(1);
    for (const axis of ['traceability', 'adaptability', 'motifReuse']) expect(copy[axis]).toEqual(sound[axis]);
  });

  test('the one damaged agent is listed first, with its reason', async () => {
    const { worst } = await damaged((person) => (person.id === 'p5' ? linkedToAll(person) : person));
    expect(worst[0]).toMatchObject({ person: 'p5', reason: expect.stringContaining('for which they gave no reason') });
  });

  test('real quotes earn nothing in a study that does not hold their source', async () => {
    const { traceability, warnings } = await scored(await withAgents(scratch(), agents));
    expect(traceability.grounding.score).toBe(0);
    expect(warnings).toEqual([expect.stringContaining('No source is stored for 12 people')]);
  });
});

test('grounding is the share of weight in links whose quotes are found', async () => {
  const quoting = (quote) => ({ origin: 'stated', evidence: [{ quote }] });
  const person = agent(
    'p0',
    'tram -> traffic -3, tram -> job 1, traffic -> support -2, job -> support 2, rain -> flooding 5',
  );
  const origins = [
    quoting('The tram reduces traffic.'),
    quoting('The tram increases noise.'),
    { origin: 'assumed' },
    { origin: 'edited' },
  ];
  const mixed = { ...person, links: person.links.map((link, at) => ({ ...link, ...origins[at] })) };
  const { traceability } = await scored(await withAgents(copyOf(town), [mixed]), {
    answers: [{ person: 'p0', question: 'x', min: 0, max: 1, answer: 0 }],
    sample: 1,
  });
  expect(traceability.grounding.score).toBeCloseTo((3 + 2) / 8);
});

test('drawn maps with loops are held against the stored map, and against a coder', async () => {
  const rows = ['a,b,0.5', 'b,c,-0.5', 'c,b,0.3', 'd,c,0.6', 'e,d,0.4'];
  const table = (links) =>
    `person,cause,effect,weight\n${['x', 'y', 'z'].flatMap((id) => links.map((row) => `${id},${row}\n`)).join('')}`.replace(
      /,([a-e]),([a-e]),/g,
      ',$1$1$1,$2$2$2,',
    );
  const folder = scratch({ 'maps.csv': table(rows), 'coded.csv': table(['a,b,1', 'b,c,1', 'd,c,1']) });
  await build(folder, [join(folder, 'maps.csv')], { matcher: 'words' });
  const whole = await scored(folder, { coded: join(folder, 'coded.csv') });
  expect(whole.traceability.grounding.score).toBe(1);
  expect(whole.traceability.alignment.score).toBeCloseTo((2 * 2) / (5 + 3));
  const flipped = await using(folder, (study) =>
    [...study.agents()].map(eachLink(({ weight }) => ({ weight: -weight }))),
  );
  expect((await scored(await withAgents(folder, flipped))).traceability.score).toBe(0);
});

test('one person and one topic give nulls with reasons', async () => {
  expect(sound.motifReuse.acrossTopics).toMatchObject({
    score: null,
    reason: expect.stringContaining('not measurable'),
  });
  expect(sound.fidelity).toMatchObject({ score: null, reason: 'not validated against people' });
  const alone = await scored(await withAgents(scratch(), [agent('solo', 'tax -> price 2, price -> support -1')]));
  expect(alone.motifReuse.score).toBeNull();
  expect(alone.adaptability).toMatchObject({ score: 1, interval: null });
  expect(faultsIn(alone)).toEqual([]);
});

test('with no source, an agent that never moves still scores zero', async () => {
  const rock = await scored(await withAgents(scratch(), [agent('rock', 'tax -> price 0, price -> support 0')]));
  expect(rock.adaptability.score).toBe(0);
});

test('the anonymous scorecard names nobody and hides small subgroups', () => {
  expect(JSON.stringify(sound)).toMatch(/"p\d+"/);
  expect(JSON.stringify(anonymousRecap(sound, 5))).not.toMatch(/"p\d+"/);
  expect([5, 7].map((cell) => anonymousRecap(sound, cell).groups.length)).toEqual([2, 0]);
});

test('any graphs get scores in range, or reasons', async () => {
  const end = fc.constantFrom('a', 'b', 'c', 'support');
  const link = fc.tuple(end, end, fc.integer({ min: -4, max: 4 })).filter(([from, to]) => from !== to);
  const graph = fc.uniqueArray(link, { minLength: 1, maxLength: 7, selector: ([from, to]) => `${from} ${to}` });
  const property = fc.asyncProperty(fc.array(graph, { minLength: 1, maxLength: 4 }), async (graphs) => {
    const people = graphs.map((links, at) =>
      agent(`p${at}`, links.map(([from, to, weight]) => `${from} -> ${to} ${weight}`).join(',')),
    );
    expect(faultsIn(await scored(await withAgents(scratch(), people)))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});
