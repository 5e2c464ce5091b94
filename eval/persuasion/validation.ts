import { least, mean, quantile, randomLcg, range, shuffler, sum } from 'd3';
import type { Round } from './rounds.js';

/** Given the rounds to learn from, by index, it predicts any round. */
export type Learner = (training: number[]) => (at: number) => number;

export const average = (values: Iterable<number>): number => mean(values) ?? Number.NaN;

/** Predictions for `indices`, each made without the rounds of its fold. A person's rounds share a fold. */
export function outOfFold(
  learn: Learner,
  rounds: readonly Round[],
  indices: number[],
  folds: number,
  seed: number,
): number[] {
  const people = shuffler(randomLcg(seed))([...new Set(indices.map((at) => rounds[at].person))]);
  const places = new Map(people.map((person, place) => [person, place % folds]));
  const foldOf = (at: number): number => places.get(rounds[at].person) ?? 0;
  const fitted = range(folds).map((fold) => learn(indices.filter((at) => foldOf(at) !== fold)));
  return indices.map((at) => fitted[foldOf(at)](at));
}

/** Chooses among learners by a cross-validation of its own, inside the training rounds. */
export function chosenWithin(
  learners: readonly Learner[],
  rounds: readonly Round[],
  after: readonly number[],
): Learner {
  return (training) => {
    const loss = (learn: Learner): number =>
      sum(outOfFold(learn, rounds, training, 5, 1), (value, place) => (value - after[training[place]]) ** 2);
    return (least(learners, loss) ?? learners[0])(training);
  };
}

/** Least squares with an intercept, by Gram-Schmidt: each column is made orthogonal to the earlier ones on the training rows. */
export function regression(columns: number[][], target: readonly number[]): Learner {
  return (training) => {
    const project = (values: readonly number[], onto: number[]): number =>
      sum(training, (at) => values[at] * onto[at]) / (sum(training, (at) => onto[at] ** 2) || 1);
    const basis: number[][] = [];
    const fit = (values: readonly number[]): number[] => {
      const slopes = basis.map((axis) => project(values, axis));
      return values.map((_, at) => sum(basis, (axis, index) => slopes[index] * axis[at]));
    };
    for (const column of [target.map(() => 1), ...columns])
      basis.push(fit(column).map((explained, at) => column[at] - explained));
    const fitted = fit(target);
    return (at) => fitted[at];
  };
}

/** A 95% interval for the first RMSE less the second, resampling people. Each list holds a squared error for each round. */
export function rmseGap(rounds: readonly Round[], first: number[], second: number[]): string {
  const people = [...new Set(rounds.map(({ person }) => person))].map((person) =>
    range(rounds.length).filter((at) => rounds[at].person === person),
  );
  const gap = (indices: number[]): number =>
    Math.sqrt(average(indices.map((at) => first[at]))) - Math.sqrt(average(indices.map((at) => second[at])));
  const random = randomLcg(1);
  const draws = range(2000).map(() => gap(people.flatMap(() => people[Math.floor(random() * people.length)])));
  return `${gap(people.flat()).toFixed(4)} (${[0.025, 0.975].map((p) => quantile(draws, p)?.toFixed(4)).join(' to ')})`;
}
