import { groupBy } from '../../core/collections.js';
import { keyOf, randomStream } from '../../core/random.js';
import { sum } from '../../core/statistics.js';
import type { TracePath } from '../../inference/trace/trace-agent.js';
import type { ScenarioInput } from '../../network/scenario.js';
import type { Population } from '../../population/population.js';
import { prepareRun, type RunOptions } from '../../population/prepare-run.js';
import { resolveAgent } from '../../population/resolve-names.js';
import { traceRun } from '../../population/trace.js';
import type { SharedPath, SharedPaths } from '../../recap/report-data.js';
import { sampleOf } from '../../recap/score.js';
import type { MemberResult } from './members.js';

const MOST_TRACED = 400;
const LISTED = 8;
const STILL = 1e-9;

/** The paths that carry a population's effect. Each person is traced alone, and like paths are then added up. */
export function sharedPaths(
  population: Population,
  scenario: ScenarioInput,
  rows: readonly MemberResult[],
  options: RunOptions,
): SharedPaths {
  const profile = population.profile();
  const run = prepareRun(profile, scenario, options);
  const labels = new Map(profile.concepts.map(({ id, label }) => [id, label]));
  const total = sum(rows.map(({ weight }) => weight));
  const moved = rows.filter(({ effect, weight }) => weight > 0 && Math.abs(effect) > STILL);
  const traced = sampleOf(moved, MOST_TRACED, randomStream(keyOf(run.inquiry.seed, 'paths')));
  const scale = moved.length / traced.length / total;

  const parts = traced.flatMap((row, index) => {
    options.onProgress?.({ task: 'Tracing', done: index + 1, total: traced.length });
    return traceRun(resolveAgent(population, row.person), run).paths.map((path) => ({
      row,
      steps: stepsOf(path, run.outcome.id),
      contribution: path.contribution * row.weight * scale,
    }));
  });
  const paths = [...groupBy(parts, ({ steps }) => JSON.stringify(steps)).values()]
    .map(
      (alike): SharedPath => ({
        steps: alike[0].steps.map((step) => ({ ...step, label: labels.get(step.concept) ?? step.concept })),
        contribution: sum(alike.map(({ contribution }) => contribution)),
        people: new Set(alike.map(({ row }) => row.person)).size,
        sources: new Set(alike.map(({ row }) => row.source)).size,
        example: alike.reduce((a, b) => (Math.abs(b.contribution) > Math.abs(a.contribution) ? b : a)).row.person,
      }),
    )
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution))
    .slice(0, LISTED);
  const effect = sum(moved.map((row) => (row.effect * row.weight) / total));
  return {
    paths,
    remainder: effect - sum(paths.map(({ contribution }) => contribution)),
    traced: traced.length,
    moved: moved.length,
  };
}

function stepsOf({ links }: TracePath, outcome: string): Omit<SharedPath['steps'][number], 'label'>[] {
  if (links.length === 0) return [{ concept: outcome }];
  return [
    { concept: links[0].against ? links[0].to : links[0].from },
    ...links.map(({ from, to, weight, changedFrom, against }) => ({
      concept: against ? from : to,
      sign: Math.sign(weight || (changedFrom ?? 0)),
    })),
  ];
}
