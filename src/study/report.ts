import type { ScenarioInput } from '../network/scenario.js';
import { resolveAgent } from '../population/resolve-names.js';
import type { Executor } from '../population/shard.js';
import { type SimulateOptions, simulate } from '../population/simulate.js';
import { sweep } from '../population/sweep.js';
import { trace } from '../population/trace.js';
import type { ReportData } from '../recap/report-data.js';
import { recap } from './recap.js';
import { readSettings } from './settings.js';
import type { Study } from './study.js';

export interface ReportOptions extends Omit<SimulateOptions, 'onPerson'> {
  /** Whose graph to show. Default: the person who moved furthest. */
  person?: string;
}

const MAX_BREAKDOWNS = 4;
const MAX_LEVELS = 12;

/** Everything that a report shows. With an empty scenario, it reports the sweep's strongest intervention. */
export async function gatherReport(
  study: Study,
  given: ScenarioInput,
  options: ReportOptions,
  executor: Executor,
): Promise<ReportData> {
  const { by, person, ...shared } = options;
  const chosen =
    given.operations.length === 0
      ? await strongest(study, { ...shared, outcome: shared.outcome ?? given.outcome }, executor)
      : undefined;
  const scenario = chosen ? { ...given, operations: chosen } : given;
  let firstHolder: string | undefined;
  const simulation = await simulate(
    study,
    scenario,
    {
      ...shared,
      onPerson: (row) => {
        firstHolder ??= row.person;
      },
    },
    executor,
  );
  if (chosen)
    simulation.warnings.push('No scenario was given, so this is the single intervention with the largest effect.');
  const fewLevels = [...study.profile().attributes].filter(
    ([, levels]) => levels.length > 1 && levels.length <= MAX_LEVELS,
  );
  const breakdowns: ReportData['breakdowns'] = [];
  for (const attribute of by === undefined ? fewLevels.slice(0, MAX_BREAKDOWNS).map(([name]) => name) : [by]) {
    breakdowns.push(await simulate(study, scenario, { ...shared, by: attribute }, executor));
  }
  const agent = resolveAgent(study, person ?? simulation.moved.furthest.at(0)?.person ?? firstHolder ?? '');
  return {
    title: readSettings(study).title ?? `What would change ${simulation.outcomeLabel}?`,
    simulation,
    breakdowns,
    agent,
    trace: trace(study, agent.id, scenario, { ...shared, outcome: simulation.outcome }),
    recap: await recap(study, { seed: shared.seed, outcome: shared.outcome, onProgress: shared.onProgress }),
  };
}

async function strongest(
  study: Study,
  options: SimulateOptions,
  executor: Executor,
): Promise<ScenarioInput['operations'] | undefined> {
  const top = (await sweep(study, { ...options, resamples: 0 }, executor)).concepts.at(0);
  if (!top || top.effect === 0) return undefined;
  return [
    { op: 'do', concept: top.concept, value: Math.abs(top.high.effect) >= Math.abs(top.low.effect) ? 'high' : 'low' },
  ];
}
