import { sum } from '../../core/statistics.js';
import { baselineOf } from '../../inference/anchor-stances.js';
import { signedKey } from '../../motifs/held-links.js';
import type { Agent } from '../../network/agent.js';

/** How much people differ from each other. Every figure is weighted. */
export interface Variety {
  /** The mean and standard deviation of P(first stance = high). Null if nobody holds it. */
  stance: Moments | null;
  /** The same for the number of links that a person has. */
  links: Moments | null;
  /** The number of signed links in which two people drawn at random differ. */
  distance: number;
}

interface Moments {
  mean: number;
  spread: number;
}

class MomentSums {
  weight = 0;
  private total = 0;
  private squares = 0;

  add(value: number, weight: number): void {
    this.weight += weight;
    this.total += weight * value;
    this.squares += weight * value * value;
  }

  moments(): Moments | null {
    if (this.weight === 0) return null;
    const mean = this.total / this.weight;
    return { mean, spread: Math.sqrt(Math.max(0, this.squares / this.weight - mean ** 2)) };
  }
}

/** Measures variety as agents stream past. */
export class VarietyMeter {
  private readonly stances = new MomentSums();
  private readonly sizes = new MomentSums();
  private readonly holders = new Map<string, number>();

  constructor(private readonly stance: string | undefined) {}

  add(agent: Agent, weight: number): void {
    if (this.stance !== undefined && agent.stances.includes(this.stance))
      this.stances.add(baselineOf(agent, this.stance), weight);
    this.sizes.add(agent.links.length, weight);
    for (const key of agent.links.map(signedKey)) this.holders.set(key, (this.holders.get(key) ?? 0) + weight);
  }

  variety(): Variety {
    const shares = [...this.holders.values()].map((weight) => weight / this.sizes.weight);
    return {
      stance: this.stances.moments(),
      links: this.sizes.moments(),
      distance: sum(shares.map((share) => 2 * share * (1 - share))),
    };
  }
}
