import { groupBy } from '../../core/collections.js';
import { mean, sum } from '../../core/statistics.js';
import type { Estimate } from './estimate.js';

/** What a weight is expected to be before any answers. Those in one `pool` revise that together. */
export interface WeightPrior extends Estimate {
  pool?: string;
}

/** Mean-field fits understate weak outlooks, and would shut one down for good without this much room. */
const EXTRA_VARIANCE = 0.03;

/** The prior that one outlook's loadings suggest. Its mean picks up a habit of agreeing with everything. */
export function commonPrior(loadings: readonly Estimate[]): Estimate {
  const centre = sum(loadings.map((loading) => loading.mean)) / (loadings.length + 2);
  const scatter = mean(loadings.map(({ mean, variance }) => (mean - centre) ** 2 + variance));
  return { mean: centre, variance: scatter + EXTRA_VARIANCE };
}

/**
 * Each pool's priors, with their means rescaled and their variance set to suit the weights fitted so far.
 * The starting prior counts as one more member, which steadies a small pool.
 */
export function pooledPriors(starting: readonly WeightPrior[][], fitted: readonly Estimate[][]): Estimate[][] {
  const members = starting.flatMap((priors, question) =>
    priors.map((prior, index) => ({ prior, weight: fitted[question][index] })),
  );
  const pools = new Map(
    [...groupBy(members, ({ prior }) => prior.pool)].map(([pool, same]) => {
      const ratios = same.flatMap(({ prior, weight }) => (prior.mean === 0 ? [] : weight.mean / prior.mean));
      const scale = mean([1, ...ratios]);
      const squares = same.map(({ prior, weight }) => (weight.mean - scale * prior.mean) ** 2 + weight.variance);
      return [pool, { scale, variance: mean([same[0].prior.variance, ...squares]) }];
    }),
  );
  return starting.map((priors) =>
    priors.map((prior) => {
      const pool = prior.pool === undefined ? undefined : pools.get(prior.pool);
      return pool ? { mean: pool.scale * prior.mean, variance: pool.variance } : prior;
    }),
  );
}
