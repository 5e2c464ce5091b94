import { keyOf, type Random, randomStream, shuffled } from '../core/random.js';
import { type Interval, mean, quantile } from '../core/statistics.js';

/** A figure from 0 to 1 with its 95% interval over people, or the reason that there is none. */
export interface Score {
  score: number | null;
  interval: Interval | null;
  people: number;
  reason?: string;
}

/** One line under an axis. A view can list these without knowing what each is. */
export interface Part extends Score {
  name: string;
  kind: 'part' | 'baseline';
  meaning: string;
}

export interface Axis extends Score {
  meaning: string;
  /** Its parts, then its baselines. */
  parts: Part[];
}

export type Maybe = number | undefined;

const RESAMPLES = 400;

export function noScore(reason: string): Score {
  return { score: null, interval: null, people: 0, reason };
}

/** A statistic of people, with a percentile bootstrap over them. */
export function bootstrap<Person>(
  people: readonly Person[],
  statistic: (sample: readonly Person[]) => number,
  reason: string,
  seed: number,
): Score {
  if (people.length === 0) return noScore(reason);
  if (people.length === 1) return { score: statistic(people), interval: null, people: 1 };
  const random = randomStream(keyOf(seed, 'recap interval'));
  const draws = Array.from({ length: RESAMPLES }, () =>
    statistic(people.map(() => people[Math.floor(random() * people.length)])),
  );
  const interval: Interval = [quantile(draws, 0.025), quantile(draws, 0.975)];
  return { score: statistic(people), interval, people: people.length };
}

export function known(values: readonly Maybe[]): number[] {
  return values.filter((value) => value !== undefined);
}

/** The mean over the people who have a value. */
export function scoreOf(values: readonly Maybe[], reason: string, seed: number): Score {
  return bootstrap(known(values), mean, reason, seed);
}

export function meanOf(values: readonly Maybe[]): Maybe {
  const present = known(values);
  return present.length > 0 ? mean(present) : undefined;
}

export function part(name: string, score: Score, meaning: string, kind: Part['kind'] = 'part'): Part {
  return { name, kind, meaning, ...score };
}

export function sampleOf<Item>(items: readonly Item[], size: number, random: Random): Item[] {
  return items.length <= size ? [...items] : shuffled(items, random).slice(0, size);
}
