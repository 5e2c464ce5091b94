import { countBy, groupBy, range } from '../core/collections.js';
import type { Random } from '../core/random.js';
import { mean } from '../core/statistics.js';
import { shuffleLinks } from '../motifs/shuffle-links.js';
import type { Agent, Link } from '../network/agent.js';

const SHUFFLES = 10;
/** A pattern is learnt from the others once this share of them, and at least two, use it. */
const SUPPORT = 0.1;

/** Each two-link chain's pattern of kinds and signs. A concept with no kind stands for itself. */
function chainsOf({ concepts }: Agent, links: Link[]): { pattern: string; links: Link[] }[] {
  const kind = new Map(concepts.map(({ id, kind }) => [id, kind ?? id]));
  const leaving = groupBy(links, (link) => link.from);
  return links.flatMap((first) =>
    (leaving.get(first.to) ?? []).map((second) => ({
      pattern: JSON.stringify([
        kind.get(first.from),
        Math.sign(first.weight),
        kind.get(first.to),
        Math.sign(second.weight),
        kind.get(second.to),
      ]),
      links: [first, second],
    })),
  );
}

/** For each person: the share of their links in patterns that the other people use, and the same for shuffles of their graph. */
export function reuseOf(
  agents: readonly Agent[],
  random: Random,
): ({ covered: number; shuffled: number } | undefined)[] {
  const own = agents.map((agent) => new Set(chainsOf(agent, agent.links).map(({ pattern }) => pattern)));
  const users = countBy(
    own.flatMap((patterns) => [...patterns]),
    (pattern) => pattern,
  );
  const needed = Math.max(2, SUPPORT * (agents.length - 1));
  return agents.map((agent, index) => {
    if (agent.links.length < 2 || agents.length < 3) return undefined;
    const coverage = (links: Link[]): number => {
      const learnt = chainsOf(agent, links).filter(
        ({ pattern }) => (users.get(pattern) ?? 0) - Number(own[index].has(pattern)) >= needed,
      );
      return new Set(learnt.flatMap((chain) => chain.links)).size / links.length;
    };
    return {
      covered: coverage(agent.links),
      shuffled: mean(range(SHUFFLES).map(() => coverage(shuffleLinks(agent, random)))),
    };
  });
}
