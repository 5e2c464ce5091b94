import { clamp, type Interval, quantile, studentT975, variance, Z_975 } from '../core/statistics.js';
import { emptySums, type ResampleSums } from './shard.js';

/** A group's running totals, and the estimates that follow from them. */
export class GroupTotals {
  people = 0;
  weight = 0;
  private squaredWeight = 0;
  private baselineSum = 0;
  private scenarioSum = 0;
  private readonly sums: ResampleSums;

  constructor(resamples: number) {
    this.sums = emptySums(resamples);
  }

  addPerson(weight: number, baseline: number, scenario: number): void {
    this.people++;
    this.weight += weight;
    this.squaredWeight += weight * weight;
    this.baselineSum += weight * baseline;
    this.scenarioSum += weight * scenario;
  }

  addResamples(sums: ResampleSums): void {
    for (const name of ['weight', 'people', 'links', 'both'] as const) {
      for (const [resample, value] of sums[name].entries()) this.sums[name][resample] += value;
    }
  }

  get baseline(): number {
    return this.baselineSum / this.weight;
  }

  get scenario(): number {
    return this.scenarioSum / this.weight;
  }

  get effect(): number {
    return this.scenario - this.baseline;
  }

  /** Kish's effective sample size. */
  get effectivePeople(): number {
    return this.weight ** 2 / this.squaredWeight;
  }

  /** A 95% interval: the resamples' percentiles, moved so that their median is the point estimate. */
  interval(): Interval | null {
    if (this.sums.weight.length === 0) return null;
    const { links, both } = this.draws();
    const widening = this.widening();
    const draws = links.map((drawn, resample) => drawn + widening * (both[resample] - drawn));
    const shift = this.effect - quantile(draws, 0.5);
    return [
      clamp(quantile(draws, 0.025) + shift, -1, this.effect),
      clamp(quantile(draws, 0.975) + shift, this.effect, 1),
    ];
  }

  /** The standard deviation of the effect when only people are resampled, and when only link weights are drawn. */
  doubt(): { people: number; links: number } {
    const { people, links } = this.draws();
    return { people: this.widening() * Math.sqrt(variance(people)), links: Math.sqrt(variance(links)) };
  }

  private draws(): Record<'people' | 'links' | 'both', number[]> {
    const { weight, people, links, both } = this.sums;
    return {
      people: Array.from(people, (total, resample) => total / weight[resample]),
      links: Array.from(links, (total) => total / this.weight),
      both: Array.from(both, (total, resample) => total / weight[resample]),
    };
  }

  /** A bootstrap runs narrow on few people. This makes it match Student's interval (after Hesterberg 2015). */
  private widening(): number {
    const people = Math.max(2, this.effectivePeople);
    return (Math.sqrt((people + 1) / (people - 1)) * studentT975(people - 1)) / Z_975;
  }
}
