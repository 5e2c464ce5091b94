import { HOLDS_OUTCOME, REACHED, SAMPLED } from '../inference/compare-people.js';
import { GroupTotals } from './group-totals.js';
import { addFurthest, countMove, noMovement, type PersonResult } from './movement.js';
import type { FinishedCohort } from './run-shards.js';

/** Everything that a simulation adds up as its cohorts finish. */
export class Totals {
  readonly all: GroupTotals;
  readonly groups = new Map<number, GroupTotals>();
  readonly moved = noMovement();
  reached = 0;
  sampled = 0;
  samplingVariance = 0;
  unsettled = 0;
  assumed = 0;
  linkedWeight = 0;

  constructor(
    private readonly resamples: number,
    private readonly grouped: boolean,
    private readonly onPerson?: (result: PersonResult) => void,
  ) {
    this.all = new GroupTotals(resamples);
  }

  add({ cohort, result, groupOf }: FinishedCohort): void {
    for (let index = 0; index < cohort.ids.length; index++) {
      const flags = result.flags[index];
      if ((flags & HOLDS_OUTCOME) === 0) continue;
      const weight = cohort.weights[index];
      const baseline = result.baseline[index];
      const scenario = result.scenario[index];
      const standardError = result.standardError[index];
      this.all.addPerson(weight, baseline, scenario);
      if (this.grouped) this.group(groupOf[index]).addPerson(weight, baseline, scenario);
      if (flags & REACHED) this.reached++;
      if (flags & SAMPLED) this.sampled++;
      this.samplingVariance += (weight * standardError) ** 2;
      this.unsettled += weight * result.unsettled[index];
      if (result.assumed && !Number.isNaN(result.assumed[index])) {
        this.assumed += weight * result.assumed[index];
        this.linkedWeight += weight;
      }
      const amongFurthest = countMove(this.moved, baseline, scenario);
      if (!amongFurthest && !this.onPerson) continue;
      const row: PersonResult = {
        person: cohort.ids[index],
        baseline,
        scenario,
        effect: scenario - baseline,
        method: flags & SAMPLED ? 'sampled' : 'exact',
        weight,
        reached: (flags & REACHED) !== 0,
        standardError,
      };
      if (amongFurthest) addFurthest(this.moved, row);
      this.onPerson?.(row);
    }
    for (const [group, sums] of result.sums) {
      this.all.addResamples(sums);
      if (this.grouped) this.group(group).addResamples(sums);
    }
  }

  private group(index: number): GroupTotals {
    let group = this.groups.get(index);
    if (!group) {
      group = new GroupTotals(this.resamples);
      this.groups.set(index, group);
    }
    return group;
  }
}
