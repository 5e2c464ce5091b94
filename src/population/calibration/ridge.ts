import { sum } from '../../core/statistics.js';

/** `value` is about the sum of `slope * unknown` over the terms. */
export interface Equation {
  terms: { unknown: number; slope: number }[];
  value: number;
}

const MAX_STEPS = 300;

/** The likeliest unknowns under normal noise and normal priors centred on zero, by conjugate gradients. */
export function solveRidge(equations: readonly Equation[], noise: number, priorVariances: readonly number[]): number[] {
  const dot = (a: number[], b: number[]): number => sum(a.map((value, index) => value * b[index]));
  const gathered = (start: number[], amount: (equation: Equation) => number): number[] => {
    for (const equation of equations) {
      const scaled = amount(equation) / noise;
      for (const { unknown, slope } of equation.terms) start[unknown] += slope * scaled;
    }
    return start;
  };
  let solution = priorVariances.map(() => 0);
  let residual = gathered([...solution], ({ value }) => value);
  let direction = residual;
  for (let step = 0, size = dot(residual, residual); step < MAX_STEPS && size > 1e-14; step++) {
    const image = gathered(
      direction.map((value, index) => value / priorVariances[index]),
      (equation) => predicted(equation, direction),
    );
    const length = size / dot(direction, image);
    solution = solution.map((value, index) => value + length * direction[index]);
    residual = residual.map((value, index) => value - length * image[index]);
    const next = dot(residual, residual);
    direction = residual.map((value, index) => value + (next / size) * direction[index]);
    size = next;
  }
  return solution;
}

export function predicted({ terms }: Pick<Equation, 'terms'>, unknowns: readonly number[]): number {
  return sum(terms.map(({ unknown, slope }) => slope * unknowns[unknown]));
}
