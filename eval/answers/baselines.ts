import { least, mean, randomLcg, range, rollup, sum } from 'd3';
import type { AnswerRow } from '../../src/index.js';

export function squaredErrors(predicted: readonly number[], truth: readonly AnswerRow[]): number[] {
  return truth.map(({ answer }, index) => (predicted[index] - answer) ** 2);
}

export function questionMeans(seen: readonly AnswerRow[], hidden: readonly AnswerRow[]): number[] {
  const means = rollup(
    seen,
    (rows) => mean(rows, ({ answer }) => answer),
    ({ question }) => question,
  );
  return hidden.map(({ question, min, max }) => means.get(question) ?? (min + max) / 2);
}

const PENALTIES = [0.5, 1, 2, 4, 8];
const ROUNDS = 80;

/** Logistic matrix factorisation with two factors and both biases. Its penalty is chosen on a fifth of `seen`. */
export function twoFactors(seen: readonly AnswerRow[], hidden: readonly AnswerRow[]): number[] {
  const random = randomLcg(7);
  const inner = seen.map(() => random() < 0.2);
  const [tuning, rest] = [true, false].map((side) => seen.filter((_, index) => inner[index] === side));
  const errors = PENALTIES.map((penalty) => ({
    penalty,
    error: sum(squaredErrors(factorise(rest, tuning, penalty), tuning)),
  }));
  return factorise(seen, hidden, least(errors, ({ error }) => error)?.penalty ?? 1);
}

/** A bias and two factors, with the votes that they bear on. */
interface Side {
  numbers: number[];
  votes: { other: Side; answer: number }[];
}

function factorise(seen: readonly AnswerRow[], hidden: readonly AnswerRow[], penalty: number): number[] {
  const random = randomLcg(1);
  const sides = new Map<string, Side>();
  const sidesOf = ({ person, question }: AnswerRow): Side[] =>
    [`p${person}`, `q${question}`].map((key) => {
      const side = sides.get(key) ?? { numbers: [0, random() - 0.5, random() - 0.5], votes: [] };
      sides.set(key, side);
      return side;
    });
  const chance = ({ numbers: a }: Side, { numbers: b }: Side): number =>
    1 / (1 + Math.exp(-(a[0] + b[0] + a[1] * b[1] + a[2] * b[2])));
  for (const row of seen) {
    const [person, statement] = sidesOf(row);
    person.votes.push({ other: statement, answer: row.answer });
    statement.votes.push({ other: person, answer: row.answer });
  }
  const pairs = hidden.map(sidesOf);
  for (const _round of range(ROUNDS)) {
    for (const side of sides.values()) {
      for (const index of range(3)) {
        let [slope, curvature] = [-penalty * side.numbers[index], penalty];
        for (const { other, answer } of side.votes) {
          const [p, by] = [chance(side, other), index === 0 ? 1 : other.numbers[index]];
          slope += (answer - p) * by;
          curvature += p * (1 - p) * by * by;
        }
        side.numbers[index] += Math.max(-1, Math.min(1, slope / curvature));
      }
    }
  }
  return pairs.map(([person, statement]) => chance(person, statement));
}
