import { groupBy } from '../core/collections.js';
import type { Random } from '../core/random.js';
import { mean } from '../core/statistics.js';
import { baselineOf } from '../inference/anchor-stances.js';
import type { Agent } from '../network/agent.js';
import { sampleOf } from './score.js';

const CONCEPTS_TRIED = 5;
/** A move of less than one point counts as none. */
const MOVED = 0.01;

/**
 * Of the concepts that a person links to the outcome with one clear sign, the share for which going from low to high
 * moves the outcome visibly, and that way.
 */
export function consistencyOf(agent: Agent, outcome: string, random: Random): number | undefined {
  const clear = [...impliedSigns(agent, outcome)].filter(
    ([id, signs]) => id !== outcome && signs.size === 1 && !Object.hasOwn(agent.assume, id),
  );
  const passes = sampleOf(clear, CONCEPTS_TRIED, random).map(([id, [sign]]) => {
    const setTo = (state: 'high' | 'low'): number =>
      baselineOf({ ...agent, assume: { ...agent.assume, [id]: state } }, outcome);
    return Number(sign * (setTo('high') - setTo('low')) >= MOVED);
  });
  return passes.length > 0 ? mean(passes) : undefined;
}

/** For each concept, the signs of its routes to the outcome, from the links' signs alone. */
function impliedSigns({ links, assume }: Agent, outcome: string): Map<string, Set<number>> {
  const incoming = groupBy(
    links.filter(({ weight, to }) => weight !== 0 && !Object.hasOwn(assume, to)),
    (link) => link.to,
  );
  const signs = new Map([[outcome, new Set([1])]]);
  const open: [string, number][] = [[outcome, 1]];
  for (const [to, sign] of open) {
    for (const { from, weight } of incoming.get(to) ?? []) {
      const known = signs.get(from) ?? new Set();
      const implied = sign * Math.sign(weight);
      if (!known.has(implied)) open.push([from, implied]);
      signs.set(from, known.add(implied));
    }
  }
  return signs;
}
