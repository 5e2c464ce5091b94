import { InputError } from '../core/errors.js';
import { type Change, changeOf } from '../inference/inquiry.js';
import type { Attributes } from '../network/agent.js';
import type { Cohort, Population } from './population.js';
import { failureError, type Run } from './prepare-run.js';
import { appliesTo } from './resolve-names.js';
import type { Executor, Shard, ShardResult } from './shard.js';

const MAX_LEVELS = 1000;
export const NOT_GIVEN = '(not given)';

export interface Sharding {
  resamples: number;
  by?: string;
  executor: Executor;
}

export interface FinishedCohort {
  cohort: Pick<Cohort, 'ids' | 'weights'>;
  result: ShardResult;
  groupOf: Uint16Array;
  /** The names of the groups met so far. */
  levels: string[];
}

/** Runs a population cohort by cohort, yielding results in the population's order. Memory stays bounded. */
export async function* runShards(
  population: Population,
  run: Run,
  { resamples, by, executor }: Sharding,
): AsyncGenerator<FinishedCohort> {
  const changes = run.operations.map(changeOf);
  const scoped = run.operations.some((operation) => operation.where !== undefined);
  const levels = new Map<string, number>();
  const levelOf = (attributes: Attributes): number => {
    const level =
      by !== undefined && Object.hasOwn(attributes, by) ? String(attributes[by] ?? '') || NOT_GIVEN : NOT_GIVEN;
    if (levels.size > MAX_LEVELS)
      throw new InputError(`"${by}" has over ${MAX_LEVELS} levels, which is too many to group by`);
    return indexIn(levels, level);
  };

  const start = async (cohort: Cohort): Promise<FinishedCohort> => {
    const { ids, weights, packed } = cohort;
    const attributes = scoped || by !== undefined ? cohort.attributes() : [];
    const groupOf = new Uint16Array(ids.length);
    const variantOf = new Uint16Array(ids.length);
    const variantIndex = new Map<string, number>();
    const variants: Change[][] = scoped ? [] : [changes];
    for (const [index, person] of attributes.entries()) {
      if (by !== undefined) groupOf[index] = levelOf(person);
      if (!scoped) continue;
      const applies = run.operations.map((operation) => appliesTo(operation, person));
      variantOf[index] = indexIn(variantIndex, applies.join());
      variants[variantOf[index]] ??= changes.filter((_, change) => applies[change]);
    }
    const shard: Shard = { packed, variants, variantOf, inquiry: run.inquiry, weights, groupOf, resamples };
    const result = await executor.run(shard);
    if (result.failure) throw failureError(result.failure, ids[result.failure.person], run);
    return { cohort: { ids, weights }, result, groupOf, levels: [...levels.keys()] };
  };

  const inFlight: Promise<FinishedCohort>[] = [];
  for (const cohort of population.cohorts()) {
    const started = start(cohort);
    // A later shard may fail while an earlier one is awaited. Its turn will come.
    started.catch(() => undefined);
    inFlight.push(started);
    if (inFlight.length >= executor.width) yield* inFlight.splice(0, 1);
  }
  yield* inFlight;
}

function indexIn(indexes: Map<string, number>, key: string): number {
  const index = indexes.get(key) ?? indexes.size;
  indexes.set(key, index);
  return index;
}
