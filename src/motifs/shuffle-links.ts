import { groupBy } from '../core/collections.js';
import type { Random } from '../core/random.js';
import { type Agent, type Link, linkKey } from '../network/agent.js';

const SWAPS_PER_LINK = 5;

/**
 * A null graph: pairs of links with the same sign swap their targets (Maslov and Sneppen 2002). Every concept keeps
 * its kind and its numbers of positive and negative links in and out.
 */
export function shuffleLinks({ links }: Pick<Agent, 'links'>, random: Random): Link[] {
  const copies = links.map((link) => ({ ...link }));
  const present = new Set(copies.map(linkKey));
  for (const peers of groupBy(copies, (link) => Math.sign(link.weight)).values()) {
    for (let swap = 0; swap < SWAPS_PER_LINK * peers.length; swap++) {
      const [a, b] = [peers[Math.floor(random() * peers.length)], peers[Math.floor(random() * peers.length)]];
      const swapped = [linkKey({ from: a.from, to: b.to }), linkKey({ from: b.from, to: a.to })];
      if (a.from === b.to || b.from === a.to || swapped.some((key) => present.has(key))) continue;
      present.delete(linkKey(a));
      present.delete(linkKey(b));
      [a.to, b.to] = [b.to, a.to];
      for (const key of swapped) present.add(key);
    }
  }
  return copies;
}
