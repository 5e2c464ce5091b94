import { expect, test } from 'vitest';
import { randomStream } from '../../../src/core/random.js';
import { generateHearing, readTies } from '../../../src/dialogue/deliberation/social-network.js';
import { populationOf } from '../../../src/index.js';
import { deliberate } from '../../../src/study/dialogue/deliberate.js';
import { parsed, withCore } from '../../dialogue/fixtures.js';

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const FIELDS = {
  assume: { policy: 'high' },
  biases: { policy: 0, support: 0 },
  kinds: { policy: 'policy', rent: 'cost', support: 'stance' },
};
const person = (id, arrows = '') => parsed(id, arrows, FIELDS);
const advocate = person('a', 'policy -> rent -2, rent -> support -2');
const LINE = [
  { from: 'a', to: 'b' },
  { from: 'b', to: 'c' },
];
const CHEAPER = { id: 'cheaper', roles: { p: ['policy'], c: ['cost'] }, links: [{ from: 'p', to: 'c', sign: '-' }] };

function run(agents, options) {
  const influences = [];
  const settings = {
    ties: LINE,
    directed: true,
    rounds: 3,
    trust: 0.5,
    onInfluence: (one) => influences.push(one),
    ...options,
  };
  return { ...deliberate(populationOf(agents), [CHEAPER], settings), influences };
}

test('a reason travels one tie a round, counts once, and carries its motif', () => {
  const { influences, motifs } = run([advocate, person('b'), person('c')]);
  expect(influences).toMatchObject([
    { round: 1, speaker: 'a', listener: 'b', said: 'More policy, so lower rent, so more support.', before: 0.5 },
    { round: 2, speaker: 'b', listener: 'c' },
  ]);
  expect(influences[0].after).toBeCloseTo(0.75 * sigmoid(0.5) + 0.25 * sigmoid(-0.5), 12);
  expect(motifs).toEqual([{ motif: 'cheaper', before: 1, after: 3 }]);
});

test('a chain through a fall moves the listener to the side that it argues for', () => {
  const { influences } = run([
    person('a', 'policy -> rent -2, rent -> poverty 2, poverty -> support -2'),
    person('b'),
    person('c'),
  ]);
  expect(influences[0].after).toBeGreaterThan(0.5);
});

test('no trust, a contrary core link, no room or a secret each stop it', () => {
  const open = [advocate, person('b'), person('c')];
  const sure = withCore(person('b', 'policy -> rent 2'), 'policy>rent');
  expect(run([advocate, sure, person('c')]).influences).toEqual([]);
  for (const options of [{ trust: 0 }, { room: 0 }, { secrets: [{ person: 'a', concept: 'rent' }] }])
    expect(run(open, options).influences).toEqual([]);
});

test('a core stance holds while the reason is taken in', () => {
  const [heard] = run([advocate, withCore(person('b'), 'support'), person('c')]).influences;
  expect(heard.after).toBeCloseTo(0.5, 9);
});

const crowd = Array.from({ length: 30 }, (_, at) =>
  person(`p${at}`, `policy -> x${at % 3} 2, x${at % 3} -> support ${at % 2 ? 2 : -2}`),
);

test('planted secrets leak only when all is seen', () => {
  const leaks = (allSeeing) => run(crowd, { ties: undefined, plant: 5, allSeeing }).secrets.leakedTo;
  expect(leaks(false)).toBe(0);
  expect(leaks(true)).toBeGreaterThan(5);
});

test('the changes add up to the movement, and watching them alters nothing', () => {
  const { rounds, influences } = run(crowd, { ties: undefined });
  const moved = influences.reduce((sum, { before, after }) => sum + after - before, 0);
  expect(moved / 30).toBeCloseTo(rounds[3].mean - rounds[0].mean, 12);
  expect(run(crowd, { ties: undefined, onInfluence: undefined }).rounds).toEqual(rounds);
  const lean = (sigmoid(1) - 0.5) * (sigmoid(1) - sigmoid(-1));
  expect(rounds[0].polarisation).toBeCloseTo(4 * lean ** 2, 12);
});

test.each(['small-world', 'random', 'like-minded'])(
  'a %s network is mutual, with about the degree asked for',
  (shape) => {
    const hearing = generateHearing(Array(200).fill(0.5), shape, 6, 0.4, randomStream(1));
    expect(
      hearing.every((heard, at) => !heard.has(at) && [...heard.keys()].every((other) => hearing[other].has(at))),
    ).toBe(true);
    expect(hearing.reduce((sum, { size }) => sum + size, 0) / 200).toBeCloseTo(6, 0);
  },
);

test.each([
  ['from,to\na,b\nb,zed\n', /net.csv:3: unknown person "zed"/],
  ['from,to,trust\na,b,high\n', /net.csv:2: trust must be/],
  ['from,to\na,a\n', /net.csv:2: "a" is tied to themselves/],
  ['from,whom\na,b\n', /no "to" column/],
])('a bad network is an error: %j', (text, message) => {
  expect(() => run([advocate, person('b')], { ties: readTies(text, 'net.csv') })).toThrow(message);
});
