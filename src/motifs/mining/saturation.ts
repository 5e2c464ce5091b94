import { countBy } from '../../core/collections.js';
import { mean } from '../../core/statistics.js';
import type { Agent } from '../../network/agent.js';
import { heldLinks } from '../held-links.js';

export interface Saturation {
  /** After each interview: the concepts met so far in id order, and the mean over every order, with its last step. */
  curve: { interviews: number; concepts: number; expected: number; added: number }[];
  /** The first interview of which under 5% is expected to be new. Null if even the last adds more. */
  saturatedAt: number | null;
  /** The share of an average person's concepts that nobody else holds. */
  newShare: number;
}

const SATURATED = 0.05;

/** How new interviews add concepts. The mean over orders is exact (rarefaction), so nothing is random. */
export function saturation(agents: readonly Agent[]): Saturation {
  const held = agents.map((agent) => new Set(heldLinks(agent).flatMap(({ from, to }) => [from, to])));
  const holders = countBy(
    held.flatMap((concepts) => [...concepts]),
    (id) => id,
  );
  // Concepts with as many holders are equally likely to be still unmet.
  const classes = [...countBy(holders.values(), (people) => people)].map(([people, unmet]) => ({ people, unmet }));
  const met = new Set<string>();
  let expected = 0;
  const curve = held.map((concepts, before) => {
    for (const id of concepts) met.add(id);
    let added = 0;
    for (const group of classes) {
      const found = group.unmet * Math.min(1, group.people / (agents.length - before));
      group.unmet -= found;
      added += found;
    }
    expected += added;
    return { interviews: before + 1, concepts: met.size, expected, added };
  });
  const perPerson = mean(held.map((concepts) => concepts.size));
  return {
    curve,
    saturatedAt: curve.find(({ added }) => added < SATURATED * perPerson)?.interviews ?? null,
    newShare: perPerson > 0 ? (curve.at(-1)?.added ?? 0) / perPerson : 0,
  };
}
