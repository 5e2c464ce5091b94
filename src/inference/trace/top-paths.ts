import TinyQueue from 'tinyqueue';
import { groupBy } from '../../core/collections.js';
import type { Influence, Seed } from './influences.js';

export interface Route {
  seed: Seed;
  steps: Influence[];
  contribution: number;
}

interface OpenRoute extends Route {
  at: number;
  /** The largest contribution that this route could still end with. */
  bound: number;
}

const MAX_EXPANSIONS = 50_000;
const NEGLIGIBLE = 1e-12;

/** The largest routes to the outcome, by best-first search, so the exponentially many small ones are never listed. */
export function topPaths(seeds: Seed[], influences: Influence[], outcome: number, limit: number): Route[] {
  const gain = bestGains(influences, outcome);
  const leaving = groupBy(influences, (influence) => influence.from);
  const open = new TinyQueue<OpenRoute>([], (a, b) => b.bound - a.bound);
  const offer = (seed: Seed, steps: Influence[], at: number, contribution: number): void => {
    const bound = Math.abs(contribution) * (gain.get(at) ?? 0);
    if (bound > NEGLIGIBLE) open.push({ seed, steps, at, contribution, bound });
  };
  for (const seed of seeds) offer(seed, [], seed.concept, seed.change);

  const routes: Route[] = [];
  for (let expansions = 0; expansions < MAX_EXPANSIONS && routes.length < limit; expansions++) {
    const route = open.pop();
    if (!route) break;
    const { seed, steps, at, contribution } = route;
    if (at === outcome) {
      routes.push(route);
      continue;
    }
    for (const step of leaving.get(at) ?? []) {
      const revisits = step.to === seed.concept || steps.some((earlier) => earlier.to === step.to);
      // Down one arrow and up another would pass through a collider, which carries nothing.
      const collides = step.against && steps.at(-1)?.against === false;
      if (!revisits && !collides) offer(seed, [...steps, step], step.to, contribution * step.multiplier);
    }
  }
  return routes.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}

/** For each concept, the most that any walk from it to the outcome multiplies a change by (Bellman-Ford). */
function bestGains(influences: Influence[], outcome: number): Map<number, number> {
  const gain = new Map([[outcome, 1]]);
  for (let round = 0, improved = true; improved && round <= gain.size; round++) {
    improved = false;
    for (const { from, to, multiplier } of influences) {
      const through = Math.abs(multiplier) * (gain.get(to) ?? 0);
      if (from === outcome || through <= (gain.get(from) ?? 0)) continue;
      gain.set(from, through);
      improved = true;
    }
  }
  return gain;
}
