/** `logit P(high) = bias + sum(weight * (x - 1/2))`, over two-state parents whose second state is high. */
export interface LogisticMechanism {
  type: 'logistic';
  bias: number;
  weights: number[];
}

/**
 * Noisy-OR of the parents with positive strengths, AND NOT any with negative ones:
 * `P(high) = (1 - (1 - leak) * prod(1 - s * x)) * prod(1 - |s| * x)`.
 */
export interface GateMechanism {
  type: 'gate';
  leak: number;
  weights: number[];
}

/** One row for each combination of the parents' states, the last parent varying fastest. A row sums to 1. */
export interface TableMechanism {
  type: 'table';
  rows: number[][];
}

export type Mechanism = LogisticMechanism | GateMechanism | TableMechanism;

export interface Variable {
  id: string;
  states: string[];
  parents: string[];
  mechanism: Mechanism;
}

/** What inference runs on: an agent, or an imported Bayesian network. Only logistic and gate variables may loop. */
export interface CausalModel {
  variables: Variable[];
}

/** P(high) of a logistic or gate variable, given each parent's value in [0, 1]. */
export function probabilityOfHigh(mechanism: LogisticMechanism | GateMechanism, parents: ArrayLike<number>): number {
  const { weights } = mechanism;
  if (mechanism.type === 'logistic') {
    let logit = mechanism.bias;
    for (let index = 0; index < weights.length; index++) logit += weights[index] * (parents[index] - 0.5);
    return 1 / (1 + Math.exp(-logit));
  }
  let uncaused = 1 - mechanism.leak;
  let unprevented = 1;
  for (let index = 0; index < weights.length; index++) {
    if (weights[index] > 0) uncaused *= 1 - weights[index] * parents[index];
    else unprevented *= 1 + weights[index] * parents[index];
  }
  return (1 - uncaused) * unprevented;
}
