import { randomLcg, range, shuffler, sum } from 'd3';
import { beliefIn, type Operation } from '../../src/index.js';
import { conceptAt, listenerOf, STANCE } from './listener.js';
import type { Outcome, Round } from './rounds.js';
import { average, outOfFold, regression, rmseGap } from './validation.js';

const PERMUTATIONS = 9999;

function correlation(first: number[], second: number[]): number {
  const [a, b] = [first, second].map((values) => {
    const centre = average(values);
    return values.map((value) => value - centre);
  });
  return sum(a, (value, at) => value * b[at]) / Math.hypot(...a) / Math.hypot(...b);
}

/** Do the measured changes in the supporting beliefs, carried along the graph, predict the change in stance? */
export function supportingBeliefs(everyRound: readonly Round[], outcomes: readonly Outcome[]): string[] {
  const rated = everyRound.flatMap((round, at) => {
    const { after, beliefs } = outcomes[at];
    return beliefs ? { round, beliefs, change: after - round.before } : [];
  });
  if (rated.length < 10) return ['Too few rounds have rated supporting beliefs to test them.'];
  const held = (ratings: number[]): Operation[] =>
    ratings.map((value, at) => ({ op: 'do', concept: conceptAt(at + 1), value }));
  const carried = rated.map(({ round, beliefs }) => {
    const agent = listenerOf(round, round.before, held(beliefs.before));
    return beliefIn(agent, STANCE, held(beliefs.after)) - beliefIn(agent, STANCE, held(beliefs.before));
  });
  const [rounds, real] = [rated.map(({ round }) => round), rated.map(({ change }) => change)];
  const r = correlation(carried, real);
  const shuffle = shuffler(randomLcg(1));
  const asLarge = range(PERMUTATIONS).filter(
    () => Math.abs(correlation(shuffle([...carried]), real)) >= Math.abs(r),
  ).length;
  const squares = (predicted: number[]): number[] => predicted.map((value, at) => (value - real[at]) ** 2);
  const compared = (ours: number[], theirs: number[]): string =>
    `RMSE ${[ours, theirs].map((predicted) => Math.sqrt(average(squares(predicted))).toFixed(3)).join(' against ')}, difference ${rmseGap(rounds, squares(ours), squares(theirs))}`;
  const known = [rounds.map(({ before }) => before), rounds.map(({ side }) => side)];
  const regressed = (columns: number[][]): number[] =>
    outOfFold(regression(columns, real), rounds, range(rated.length), 10, 1);
  return [
    `Supporting beliefs, ${rated.length} rounds: r = ${r.toFixed(2)} between the propagated and the real change (permutation p = ${((asLarge + 1) / (PERMUTATIONS + 1)).toFixed(4)}).`,
    `  With nothing fitted, against no change: ${compared(
      carried,
      real.map(() => 0),
    )}`,
    `  Added to the regression, against the regression: ${compared(regressed([...known, carried]), regressed(known))}`,
  ];
}
