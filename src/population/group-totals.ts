import { textKey } from '../core/random.js';
import { clamp, type Interval, quantile, studentT975, sum, variance, Z_975 } from '../core/statistics.js';
import { NOBODY } from './provenance.js';
import { addSums, emptySums, type ResampleSums } from './shard.js';

/** A group's running totals, and the estimates that follow from them. */
export class GroupTotals {
  people = 0;
  weight = 0;
  private squaredWeight = 0;
  private baselineSum = 0;
  private scenarioSum = 0;
  private readonly sums: ResampleSums;
  /** In a grown population: the weight of each source person's agents. */
  private readonly sourceWeights = new Map<number, number>();
  /** In a grown population: the same group without its synthetic agents. */
  private faithful?: GroupTotals;

  constructor(private readonly resamples: number) {
    this.sums = emptySums(resamples);
  }

  addPerson(weight: number, baseline: number, scenario: number): void {
    this.people++;
    this.weight += weight;
    this.squaredWeight += weight * weight;
    this.baselineSum += weight * baseline;
    this.scenarioSum += weight * scenario;
  }

  /** `addPerson` for a member of a grown population. */
  addGrown(weight: number, baseline: number, scenario: number, source: number, synthetic: boolean): void {
    this.addCopy(weight, baseline, scenario, source);
    if (synthetic) return;
    this.faithful ??= new GroupTotals(this.resamples);
    this.faithful.addCopy(weight, baseline, scenario, source);
  }

  private addCopy(weight: number, baseline: number, scenario: number, source: number): void {
    this.addPerson(weight, baseline, scenario);
    this.sourceWeights.set(source, (this.sourceWeights.get(source) ?? 0) + weight);
  }

  addResamples(sums: ResampleSums, synthetic: boolean): void {
    addSums(this.sums, sums);
    if (!synthetic && this.faithful) addSums(this.faithful.sums, sums);
  }

  /** How many source people the group stands for. */
  get sourcePeople(): number {
    if (this.sourceWeights.size === 0) return this.people;
    return this.sourceWeights.size - Number(this.sourceWeights.has(textKey(NOBODY)));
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

  /** Kish's effective sample size, in source people: copies add nothing to it. */
  get effectivePeople(): number {
    if (this.sourceWeights.size === 0) return this.weight ** 2 / this.squaredWeight;
    const kish = this.weight ** 2 / sum([...this.sourceWeights.values()].map((weight) => weight ** 2));
    return Math.min(kish, this.sourcePeople, this.faithful?.weight ? this.faithful.effectivePeople : kish);
  }

  /** 95%. Recombining blends people, which would narrow it, so it always spans that of the unaltered agents too. */
  interval(): Interval | null {
    if (this.resamples === 0) return null;
    const [low, high] = this.percentiles();
    const [faithfulLow, faithfulHigh] = this.faithful?.weight ? this.faithful.percentiles() : [low, high];
    return [Math.min(low, faithfulLow), Math.max(high, faithfulHigh)];
  }

  /** The resamples' percentiles, moved so that their median is the point estimate. */
  private percentiles(): Interval {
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
