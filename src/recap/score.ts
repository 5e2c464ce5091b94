import { type Random, shuffled } from '../core/random.js';
import { type Interval, mean, quantile } from '../core/statistics.js';

/** A figure from 0 to 1 with its 95% interval over people, or the reason that there is none. */
export interface Score {
  score: number | null;
  interval: Interval | null;
  people: number;
  reason?: string;
}

const RESAMPLES = 400;

/** The mean over the people who have a value. */
export function scoreOf(values: readonly (number | undefined)[], reason: string, random: Random): Score {
  const known = values.filter((value) => value !== undefined);
  if (known.length === 0) return { score: null, interval: null, people: 0, reason };
  const means = Array.from({ length: RESAMPLES }, () =>
    mean(known.map(() => known[Math.floor(random() * known.length)])),
  );
  const interval: Interval | null = known.length > 1 ? [quantile(means, 0.025), quantile(means, 0.975)] : null;
  return { score: mean(known), interval, people: known.length };
}

export function sampleOf<Item>(items: readonly Item[], size: number, random: Random): Item[] {
  return items.length <= size ? [...items] : shuffled(items, random).slice(0, size);
}
