import { InputError } from '../../core/errors.js';
import type { Budget } from './budget.js';
import { planExact } from './exact.js';
import type { Problem, Solution } from './problem.js';
import { affordableSamples, sample } from './sample.js';
import { unfold } from './unfold.js';

export class ImpossibleEvidence extends InputError {
  constructor(
    evidence: string,
    readonly verdict: string,
  ) {
    super(`the evidence ${evidence} ${verdict}`);
  }
}

export interface SolveOptions {
  budget: Budget;
  /** Keys the random numbers, should it come to sampling. */
  key: number;
}

/**
 * Solves problems whose answers will be compared. All are exact, or all are sampled with the same random numbers,
 * so that a difference between them is never mere noise from mixing the two.
 */
export function solveTogether(problems: Problem[], { budget, key }: SolveOptions): Solution[] {
  const networks = problems.map(unfold);
  const plans = networks.map((network) => planExact(network, budget));
  const exact = plans.every((plan) => plan !== undefined);
  const samples = exact ? 0 : Math.min(...networks.map((network) => affordableSamples(network, budget)));
  return networks.map((network, index) => {
    const solution = !network.contradictory && (exact ? plans[index]?.() : sample(network, samples, key));
    if (solution) return solution;
    const verdict =
      exact || network.contradictory
        ? 'has probability zero'
        : `fits none of ${samples} samples: it has probability zero, or too near zero to sample`;
    throw new ImpossibleEvidence(describeEvidence(problems[index]), verdict);
  });
}

function describeEvidence({ variables, worlds }: Problem): string {
  return worlds
    .flatMap((world) => [...world.evidence])
    .map(([variable, state]) => `${variables[variable].id}=${variables[variable].states[state]}`)
    .join(', ');
}
