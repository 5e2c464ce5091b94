import { type Placement, withExecutor } from '../adapters/tasks/runner.js';
import { sum } from '../core/statistics.js';
import type { ScenarioInput } from '../network/scenario.js';
import { type Checked, type CheckedSweep, checkSweep, withDefaultsChecked } from '../population/default-strengths.js';
import { type Fragility, fragility as fragilityOn } from '../population/fragility.js';
import type { Population } from '../population/population.js';
import {
  DEFAULT_RESAMPLES,
  type SimulateOptions,
  type Simulation,
  simulate as simulateOn,
} from '../population/simulate.js';
import { type SweepOptions, sweep as sweepOn } from '../population/sweep.js';
import { type MayBePartial, withUnread } from '../population/unread.js';
import type { GatheredReport, ReportOptions } from '../study/report.js';
import type { Study } from '../study/study.js';
import { type RecapOptions, recap } from './recap.js';

function inferences({ size }: Population, { resamples = DEFAULT_RESAMPLES }: SimulateOptions): number {
  return size * (1 + resamples);
}

/** Runs a scenario where the options place it, and adds the check of default strengths and the count of unread people. */
function runChecked<Result extends Simulation>(
  run: (...given: Parameters<typeof simulateOn>) => Promise<Result>,
  population: Population,
  scenario: ScenarioInput,
  options: SimulateOptions & Placement,
): Promise<MayBePartial<Checked<Result>>> {
  return withExecutor(options, inferences(population, options), async (executor) =>
    withUnread(
      population,
      await withDefaultsChecked(population, scenario, options, (onPerson) =>
        run(population, scenario, { ...options, onPerson }, executor),
      ),
    ),
  );
}

/**
 * A scenario over a population: each person is inferred alone, and then the results are averaged.
 *
 * @example
 * const { reached, effect } = await simulate(study, { operations: [{ op: 'do', concept: 'traffic', value: 'high' }] });
 * [reached, effect < 0]; // => [7, true]
 */
export function simulate(
  population: Population,
  scenario: ScenarioInput,
  options: SimulateOptions & Placement = {},
): Promise<MayBePartial<Checked<Simulation>>> {
  return runChecked(simulateOn, population, scenario, options);
}

/**
 * `simulate`, with where the doubt comes from and the few people or links that the result rests on.
 *
 * @example
 * (await fragility(study, scenario)).fragility.doubt.people > 0; // => true
 */
export function fragility(
  population: Population,
  scenario: ScenarioInput,
  options: SimulateOptions & Placement = {},
): Promise<MayBePartial<Checked<Simulation & { fragility: Fragility }>>> {
  return runChecked(fragilityOn, population, scenario, options);
}

/**
 * Every concept's intervention, ranked by its effect on the population.
 *
 * @example
 * (await sweep(study)).concepts[0].concept; // => 'traffic'
 */
export function sweep(
  population: Population,
  options: SweepOptions & Placement = {},
): Promise<MayBePartial<CheckedSweep>> {
  const held = sum(population.profile().concepts.map(({ people }) => people));
  const work = 2 * held * (1 + (options.resamples ?? 0));
  return withExecutor(options, work, async (executor) =>
    withUnread(population, await checkSweep(population, await sweepOn(population, options, executor), options)),
  );
}

/** What `report` gives. */
export type Report = GatheredReport['results'] & { html: string };

/**
 * One self-contained HTML page on a scenario, and the results that it shows.
 *
 * @example
 * (await report(study, scenario)).html.includes('traffic'); // => true
 */
export async function report(
  study: Study,
  scenario: ScenarioInput,
  options: ReportOptions & Placement & Pick<RecapOptions, 'answers'> = {},
): Promise<MayBePartial<Report>> {
  const { answers, outcome, seed, onProgress } = options;
  const { gatherReport } = await import('../study/report.js');
  const { page, probes, results } = await withExecutor(options, inferences(study, options), (executor) =>
    gatherReport(study, scenario, options, executor, () => recap(study, { answers, outcome, seed, onProgress })),
  );
  const { renderReport } = await import('../render/report/render-report.js');
  return withUnread(study, { html: renderReport(withUnread(study, page), probes, options), ...results });
}
