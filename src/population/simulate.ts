import { InputError } from '../core/errors.js';
import type { Interval } from '../core/statistics.js';
import type { Operation, ScenarioInput } from '../network/scenario.js';
import type { Movement, PersonResult } from './movement.js';
import type { Population } from './population.js';
import { prepareRun, type Run, type RunOptions } from './prepare-run.js';
import { resolveAttribute } from './resolve-names.js';
import { runShards } from './run-shards.js';
import type { Executor } from './shard.js';
import { Totals } from './totals.js';

export interface SimulateOptions extends RunOptions {
  /** An attribute to break the effect down by. */
  by?: string;
  /** Resamples behind each interval; 0 for none. Default 200. */
  resamples?: number;
  /** Called in id order for each person who holds the outcome. */
  onPerson?: (result: PersonResult) => void;
}

export interface GroupResult {
  level: string;
  people: number;
  baseline: number;
  scenario: number;
  effect: number;
  interval: Interval | null;
  /** Fewer than five people, by effective size. */
  small: boolean;
}

/** Weighted means of P(outcome = high), over the people who hold the outcome. */
export interface Simulation {
  outcome: string;
  outcomeLabel: string;
  description: string;
  operations: Operation[];
  people: number;
  reached: number;
  notReached: number;
  /** People left out because they do not hold the outcome. */
  withoutOutcome: number;
  effectivePeople: number;
  baseline: number;
  scenario: number;
  effect: number;
  /** 95%. Null without resamples. */
  interval: Interval | null;
  /** The effect's standard deviation from who was sampled, and from link strengths. Null without resamples. */
  doubt: { people: number; links: number } | null;
  by: string | null;
  groups: GroupResult[];
  moved: Movement;
  /** People whose answer was sampled, and the standard error that this leaves in the effect. */
  sampled: { people: number; standardError: number };
  /** The weighted share of probability in which a feedback loop kept cycling. */
  unsettled: number;
  /** Under own-only: the mean share of the weight on the outcome that is in assumed value links. */
  assumedValueShare?: number | null;
  readers: Record<string, number>;
  seed: number;
  resamples: number;
  warnings: string[];
}

export const DEFAULT_RESAMPLES = 200;
const SMALL_GROUP = 5;

export function simulate(
  population: Population,
  scenario: ScenarioInput,
  options: SimulateOptions,
  executor: Executor,
): Promise<Simulation> {
  return simulateRun(population, prepareRun(population.profile(), scenario, options), options, executor);
}

export async function simulateRun(
  population: Population,
  run: Run,
  options: SimulateOptions,
  executor: Executor,
): Promise<Simulation> {
  const profile = population.profile();
  const { resamples = DEFAULT_RESAMPLES } = options;
  if (!Number.isInteger(resamples) || resamples < 0)
    throw new InputError(`resamples must be a whole number, not ${resamples}`);
  const by = options.by === undefined ? undefined : resolveAttribute(profile, options.by);
  const totals = new Totals(resamples, by !== undefined, options.onPerson);
  let levels: string[] = [];
  let done = 0;
  for await (const finished of runShards(population, run, { resamples, by, executor })) {
    totals.add(finished);
    if (finished.levels.length > levels.length) levels = finished.levels;
    done += finished.cohort.ids.length;
    options.onProgress?.({ task: 'Simulating', done, total: population.size });
  }

  const { all, reached } = totals;
  if (all.weight === 0) throw new InputError(`everyone who holds "${run.outcome.id}" has weight 0`);
  const groups = [...totals.groups]
    .filter(([, group]) => group.weight > 0)
    .map(([index, group]): GroupResult => {
      const { people, baseline, scenario, effect } = group;
      const small = group.effectivePeople < SMALL_GROUP - 1e-9;
      return { level: levels[index], people, baseline, scenario, effect, interval: group.interval(), small };
    })
    .sort((a, b) => a.level.localeCompare(b.level, 'en', { numeric: true }));
  const result: Simulation = {
    outcome: run.outcome.id,
    outcomeLabel: run.outcome.label,
    description: run.description,
    operations: run.operations,
    people: all.people,
    reached,
    notReached: all.people - reached,
    withoutOutcome: population.size - all.people,
    effectivePeople: all.effectivePeople,
    baseline: all.baseline,
    scenario: all.scenario,
    effect: all.effect,
    interval: all.interval(),
    doubt: resamples > 0 ? all.doubt() : null,
    by: by ?? null,
    groups,
    moved: totals.moved,
    sampled: { people: totals.sampled, standardError: Math.sqrt(totals.samplingVariance) / all.weight },
    unsettled: totals.unsettled / all.weight,
    ...(run.inquiry.ownOnly && {
      assumedValueShare: totals.linkedWeight > 0 ? totals.assumed / totals.linkedWeight : null,
    }),
    readers: profile.readers,
    seed: run.inquiry.seed,
    resamples,
    warnings: [],
  };
  return { ...result, warnings: [...run.warnings, ...simulationWarnings(result, profile.stances)] };
}

function simulationWarnings(
  { operations, reached, moved, outcome, unsettled }: Simulation,
  stances: string[],
): string[] {
  const warnings: string[] = [];
  const others = stances.filter((id) => id !== outcome).slice(0, 3);
  const hint = others.length > 0 ? ` Other stances to try as the outcome: ${others.join(', ')}.` : '';
  if (operations.length === 0) warnings.push('The scenario is empty, so this is the baseline only.');
  else if (reached === 0)
    warnings.push(`THE SCENARIO REACHED NOBODY: no one who holds "${outcome}" holds what it changes.${hint}`);
  else if (moved.up + moved.down === 0)
    warnings.push(`Nobody moved: the scenario has no bearing on "${outcome}" for anyone it reached.${hint}`);
  if (unsettled > 0.01) {
    warnings.push(
      `Feedback loops did not settle in ${Math.round(100 * unsettled)}% of the probability, and were averaged over their cycles.`,
    );
  }
  return warnings;
}
