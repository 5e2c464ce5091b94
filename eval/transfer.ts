/**
 * Hides a fifth of everyone's links in the salinization maps, and asks for as many back.
 * A guess is right when its two concepts and its sign are. Donors and baselines see only what was not hidden.
 */
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { randomLcg } from 'd3';
import { type Agent, type Link, populationOf, suggestLinks } from '../src/index.js';
import { dataPath } from './data.js';

type Ends = Pick<Link, 'from' | 'to' | 'weight'>;
type Method = (person: Agent, others: Agent[]) => Ends[];

const SPLITS = 20;

const rows = parse<Record<string, string>>(readFileSync(dataPath('salinization', 'edges.csv')), { columns: true });
const maps = new Map<string, Ends[]>();
for (const { person, cause, effect, weight } of rows)
  maps.set(person, [...(maps.get(person) ?? []), { from: cause, to: effect, weight: 4 * Number(weight) }]);

const signed = ({ from, to, weight }: Ends): string => JSON.stringify([from, to, Math.sign(weight)]);

function commonest(person: Agent, others: Agent[]): Ends[] {
  const counts = new Map<string, { link: Ends; count: number }>();
  for (const link of others.flatMap(({ links }) => links))
    counts.set(signed(link), { link, count: 1 + (counts.get(signed(link))?.count ?? 0) });
  return [...counts.values()]
    .sort((a, b) => b.count - a.count)
    .map(({ link }) => link)
    .filter(({ from, to }) => !person.links.some((held) => held.from === from && held.to === to));
}

const methods: Record<string, Method> = {
  'Motifs and similar people': (person, others) => suggestLinks(person, others).map(({ link }) => link),
  'The most common links': commonest,
  "The most common among the person's own concepts": (person, others) =>
    commonest(person, others).filter(({ from, to }) =>
      [from, to].every((end) => person.concepts.some(({ id }) => id === end)),
    ),
};

/** The share of hidden links that each method recovers on one split. */
function scoreSplit(split: number): number[] {
  const random = randomLcg(split);
  const hidden = new Map<string, Set<string>>();
  const inputs = [...maps].map(([id, all]) => {
    const order = all
      .map((link) => ({ link, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ link }) => link);
    const links = order.slice(Math.round(all.length / 5));
    hidden.set(id, new Set(order.slice(0, all.length - links.length).map(signed)));
    return {
      id,
      links,
      concepts: [...new Set(links.flatMap(({ from, to }) => [from, to]))].map((name) => ({ id: name })),
    };
  });
  const agents = [...populationOf(inputs).agents()];
  return Object.values(methods).map((method) => {
    let [right, asked] = [0, 0];
    for (const person of agents) {
      const wanted = hidden.get(person.id) ?? new Set();
      const guesses = method(
        person,
        agents.filter((other) => other !== person),
      ).slice(0, wanted.size);
      right += guesses.filter((link) => wanted.has(signed(link))).length;
      asked += wanted.size;
    }
    return right / asked;
  });
}

const scores = Array.from({ length: SPLITS }, (_, split) => scoreSplit(1001 + split));
console.log(`Share of hidden links recovered: ${maps.size} people, ${rows.length} links, mean of ${SPLITS} splits`);
for (const [index, name] of Object.keys(methods).entries()) {
  const mean = scores.reduce((total, split) => total + split[index], 0) / SPLITS;
  const deviation = Math.sqrt(scores.reduce((total, split) => total + (split[index] - mean) ** 2, 0) / (SPLITS - 1));
  const beaten = index > 0 ? `; beaten on ${scores.filter((split) => split[0] > split[index]).length} splits` : '';
  console.log(`  ${mean.toFixed(3)} (SD ${deviation.toFixed(3)}${beaten})  ${name}`);
}
