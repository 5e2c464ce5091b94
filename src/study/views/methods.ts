import { counted, madeBy, people, percent } from '../../core/format.js';
import { sum } from '../../core/statistics.js';
import type { Simulation } from '../../population/simulate.js';
import type { MethodsEntry } from '../../recap/report-data.js';
import type { Recap } from '../../recap/scorecard.js';
import type { Study } from '../study.js';

/** The methods appendix. Names of people and files go only in `details`. */
export function methodsOf(study: Study, simulation: Simulation, recap: Recap): MethodsEntry[] {
  const { origins, readers } = study.profile();
  const links = sum(Object.values(origins));
  const shares = Object.entries(origins).map(([origin, count]) => `${percent(count / links)} ${origin}`);
  return [
    { heading: 'Sources', text: people(study.size) },
    { heading: 'Reader', text: madeBy(readers) },
    { heading: 'Links', text: `${counted(links, 'link')}: ${shares.join(', ')}.` },
    { heading: 'Seed', text: `${simulation.seed}` },
    { heading: 'Validation', text: recap.fidelity.reason ?? '' },
  ];
}
