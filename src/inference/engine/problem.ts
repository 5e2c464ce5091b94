import type { Mechanism, Variable } from '../../network/causal-model.js';

/** One way that things could go. Keys are positions in the problem's variables. */
export interface World {
  /** Interventions: the distribution that replaces a variable's mechanism. */
  set: Map<number, number[]>;
  /** Observed states. */
  evidence: Map<number, number>;
  /** Mechanisms that differ in this world, over the same parents. */
  mechanisms?: Map<number, Mechanism>;
  /** In the second world: variables held at whatever value they take in the first. */
  copied?: Set<number>;
}

/** A question about the last world. Two worlds share each variable's noise: a twin network. */
export interface Problem {
  variables: Variable[];
  worlds: [World] | [World, World];
  targets: number[];
}

export type Method = 'exact' | 'sampled';

export interface Solution {
  /** One for each target. */
  distributions: number[][];
  method: Method;
  /** The probability that some feedback loop behind the answer keeps cycling. */
  unsettled: number;
  /** When sampled: `[batch][target][state]`, each state's deviation in that batch. Their spread gives the error. */
  deviations?: number[][][];
}

export function certainly(state: number, states: number): number[] {
  return Array.from({ length: states }, (_, index) => (index === state ? 1 : 0));
}
