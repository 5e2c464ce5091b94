import { groupBy } from '../../core/collections.js';
import { clamp, mean, variance } from '../../core/statistics.js';
import type { Estimate } from './estimate.js';
import { predicted, solveRidge } from './ridge.js';

/** The share of an outlook's variance that traits are expected to explain, before any answers. */
const EXPLAINED = 0.4;
const LEAST_PEOPLE = 10;
const MAX_TRAITS = 30;

/**
 * What to expect of each person's outlook from their traits alone, which is all there is for someone with no answers.
 * It is a ridge regression on what each person's answers added to the earlier expectation, weighted by how much.
 */
export function outlookPriors(
  traits: readonly number[][],
  fitted: readonly Estimate[],
  earlier: Estimate[],
): Estimate[] {
  const count = traits[0]?.length ?? 0;
  if (count === 0) return earlier;
  const unexplained = 1 - EXPLAINED / 2;
  const termsOf = (theirs: number[], scale = 1): { unknown: number; slope: number }[] =>
    theirs.map((value, unknown) => ({ unknown, slope: value * scale }));
  const equations = fitted.flatMap((estimate, person) => {
    const prior = earlier[person];
    const precision = 1 / estimate.variance - 1 / prior.variance;
    if (precision < 1e-6) return [];
    const measured = (estimate.mean / estimate.variance - prior.mean / prior.variance) / precision;
    const scale = 1 / Math.sqrt(unexplained + 1 / precision);
    return { terms: termsOf(traits[person], scale), value: measured * scale };
  });
  const slopes = solveRidge(
    equations,
    1,
    traits[0].map(() => EXPLAINED / count),
  );
  return traits.map((theirs) => ({ mean: predicted({ terms: termsOf(theirs) }, slopes), variance: unexplained }));
}

/** A row of standard scores for each person, on the traits that enough people have. One that they lack is average. */
export function standardised(traits: readonly ReadonlyMap<string, number>[]): number[][] {
  const columns = [
    ...groupBy(
      traits.flatMap((theirs) => [...theirs]),
      ([name]) => name,
    ),
  ]
    .map(([name, entries]) => ({ name, values: entries.map(([, value]) => value) }))
    .filter(({ values }) => values.length >= LEAST_PEOPLE && variance(values) > 1e-12)
    .sort((a, b) => b.values.length - a.values.length)
    .slice(0, MAX_TRAITS)
    .map(({ name, values }) => ({ name, centre: mean(values), spread: Math.sqrt(variance(values)) }));
  return traits.map((theirs) =>
    columns.map(({ name, centre, spread }) => clamp(((theirs.get(name) ?? centre) - centre) / spread, -3, 3)),
  );
}
