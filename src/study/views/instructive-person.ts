import { sum } from '../../core/statistics.js';
import { isOwn } from '../../network/agent.js';
import type { PersonResult } from '../../population/movement.js';
import type { Trace } from '../../population/trace.js';

const CANDIDATES = 30;
/** How much a one-step path of nobody's own counts, against a longer one in the person's own words. */
const PLAIN = 0.1;

/** Of those who moved furthest, the one whose change runs most through several steps of their own. */
export function instructivePerson(rows: readonly PersonResult[], traceOf: (person: string) => Trace): Trace {
  const worth = ({ paths, effect }: Trace): number =>
    PLAIN * Math.abs(effect) +
    sum(paths.map(({ links, contribution }) => (links.length > 1 && links.some(isOwn) ? Math.abs(contribution) : 0)));
  return rows
    .toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, CANDIDATES)
    .map(({ person }) => traceOf(person))
    .reduce((best, other) => (worth(other) > worth(best) ? other : best));
}
