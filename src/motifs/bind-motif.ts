import type { Concept, Link, MotifInstance } from '../network/agent.js';
import { linkKey } from '../network/agent.js';
import { weightFromWords } from '../network/strength.js';
import { MOTIF_SIGNS, type Motif } from './motif.js';

/** A motif instance with all that it adds to a graph. Its links are in the order of the motif's. */
export interface Binding extends MotifInstance {
  concepts: Concept[];
  links: Link[];
}

/** A motif with a concept in each role, and every link assumed at the default strength. */
export function bindMotif(motif: Motif, conceptFor: Record<string, Concept>): Binding {
  return {
    motif: motif.id,
    roles: Object.fromEntries(Object.keys(motif.roles).map((role) => [role, conceptFor[role].id])),
    concepts: Object.values(conceptFor),
    links: motif.links.map(({ from, to, sign }) => ({
      from: conceptFor[from].id,
      to: conceptFor[to].id,
      ...weightFromWords(MOTIF_SIGNS[sign], 'unknown'),
      origin: 'assumed',
      evidence: [],
    })),
  };
}

/** Whether some links would give a pair of concepts another sign than it has. */
export function contradicts(held: readonly Link[], added: readonly Link[]): boolean {
  return added.some((link) =>
    held.some(
      (other) => other.from === link.from && other.to === link.to && Math.sign(other.weight) !== Math.sign(link.weight),
    ),
  );
}

/** Instances join where they share a concept. The first to hold a concept or a link gives it. */
export function joinBindings(
  bindings: readonly Binding[],
): Pick<Binding, 'concepts' | 'links'> & { motifs: MotifInstance[] } {
  return {
    concepts: firstOfEach(
      bindings.flatMap(({ concepts }) => concepts),
      ({ id }) => id,
    ),
    links: firstOfEach(
      bindings.flatMap(({ links }) => links),
      linkKey,
    ),
    motifs: bindings.map(({ motif, roles }) => ({ motif, roles })),
  };
}

export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
