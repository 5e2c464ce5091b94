import { compareText } from '../core/collections.js';
import type { Interval } from '../core/statistics.js';
import type { Population } from './population.js';
import { prepareRun, type RunOptions } from './prepare-run.js';
import { resolveOutcome } from './resolve-names.js';
import type { Executor } from './shard.js';
import { type Simulation, simulateRun } from './simulate.js';

export interface SweepOptions extends RunOptions {
  /** Resamples behind each interval. Default 0: none. */
  resamples?: number;
  /** Leave out concepts that fewer people hold. Default 1. */
  minPeople?: number;
}

export interface SweepRow {
  concept: string;
  label: string;
  reached: number;
  /** The outcome with the concept made high, less the outcome with it made low. */
  effect: number;
  /** Each of the two against the baseline. */
  high: { effect: number; interval: Interval | null };
  low: { effect: number; interval: Interval | null };
  /** People whose answer was sampled. */
  sampled: number;
}

export interface Sweep {
  outcome: string;
  outcomeLabel: string;
  people: number;
  /** Largest effect first. */
  concepts: SweepRow[];
  /** Assumed policies, which are left out: setting one says nothing about support for it. */
  assumed: string[];
  readers: Record<string, number>;
}

export async function sweep(population: Population, options: SweepOptions, executor: Executor): Promise<Sweep> {
  const profile = population.profile();
  const outcome = resolveOutcome(profile, options.outcome);
  const candidates = profile.concepts.filter(
    ({ id, people }) => id !== outcome.id && !profile.policies.has(id) && people >= (options.minPeople ?? 1),
  );
  const rows: SweepRow[] = [];
  for (const [index, { id, label }] of candidates.entries()) {
    const setTo = (value: 'high' | 'low'): Promise<Simulation> => {
      const run = prepareRun(profile, { operations: [{ op: 'do', concept: id, value }] }, options);
      run.inquiry.effectOnly = true;
      return simulateRun(population, run, { resamples: options.resamples ?? 0 }, executor);
    };
    const [high, low] = [await setTo('high'), await setTo('low')];
    options.onProgress?.({ task: 'Sweeping', done: index + 1, total: candidates.length });
    rows.push({
      concept: id,
      label,
      reached: high.reached,
      effect: high.effect - low.effect,
      high: { effect: high.effect, interval: high.interval },
      low: { effect: low.effect, interval: low.interval },
      sampled: high.sampled.people,
    });
  }
  return {
    outcome: outcome.id,
    outcomeLabel: outcome.label,
    people: outcome.people,
    concepts: rows.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect) || compareText(a.concept, b.concept)),
    assumed: [...profile.policies.keys()],
    readers: profile.readers,
  };
}
