import { compareText, groupBy } from '../../core/collections.js';
import type { Concept, Link } from '../../network/agent.js';

export type Shape = 'chain' | 'fork' | 'collider' | 'loop';

/** A few joined links in one person's graph. */
export interface Occurrence {
  shape: Shape;
  /** Its kinds and signs, such as `policy -(+)-> cost -(-)-> stance`. A concept with no kind stands for itself. */
  pattern: string;
  links: Link[];
}

/** Bounds the work on a dense graph. */
const MAX_LONG_CHAINS = 5000;

const signOf = ({ weight }: Link): string => (weight > 0 ? '+' : weight < 0 ? '-' : '0');

/** Every two joined links, and every chain of three. */
export function occurrencesIn(concepts: readonly Concept[], links: readonly Link[]): Occurrence[] {
  const kinds = new Map(concepts.map(({ id, kind }) => [id, kind ?? `"${id}"`]));
  const forward = (link: Link): string => ` -(${signOf(link)})-> ${kinds.get(link.to)}`;
  const backward = (link: Link): string => ` <-(${signOf(link)})- ${kinds.get(link.from)}`;
  const chain = (steps: Link[]): string => `${kinds.get(steps[0].from)}${steps.map(forward).join('')}`;
  const found: Occurrence[] = [];
  // A symmetric shape can be written from either side, so the first in order is its name.
  const addPair = (shape: Shape, a: Link, b: Link, write: (a: Link, b: Link) => string): void => {
    const [one, other] = [write(a, b), write(b, a)];
    found.push(
      compareText(one, other) <= 0 ? { shape, pattern: one, links: [a, b] } : { shape, pattern: other, links: [b, a] },
    );
  };

  const leaving = groupBy(links, (link) => link.from);
  for (const [a, b] of pairsWithin(leaving.values()))
    addPair('fork', a, b, (left, right) => `${kinds.get(left.to)}${backward(left)}${forward(right)}`);
  for (const [a, b] of pairsWithin(groupBy(links, (link) => link.to).values()))
    addPair('collider', a, b, (left, right) => `${chain([left])}${backward(right)}`);
  let longChains = 0;
  for (const first of links) {
    for (const second of leaving.get(first.to) ?? []) {
      if (second.to === first.from) {
        if (first.from < first.to)
          addPair('loop', first, second, (out, back) => `${chain([out])} -(${signOf(back)})-> back`);
        continue;
      }
      found.push({ shape: 'chain', pattern: chain([first, second]), links: [first, second] });
      for (const third of leaving.get(second.to) ?? []) {
        if (third.to === first.from || third.to === first.to || longChains++ >= MAX_LONG_CHAINS) continue;
        found.push({ shape: 'chain', pattern: chain([first, second, third]), links: [first, second, third] });
      }
    }
  }
  return found;
}

function* pairsWithin(groups: Iterable<Link[]>): Generator<[Link, Link]> {
  for (const group of groups)
    for (const [index, first] of group.entries()) for (const second of group.slice(index + 1)) yield [first, second];
}
