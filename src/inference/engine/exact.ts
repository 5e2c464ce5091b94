import { lookUp } from '../../core/collections.js';
import { slotsOf, variableFactors } from './block-factors.js';
import { type Budget, cellLimit } from './budget.js';
import { planElimination } from './elimination-plan.js';
import { cellsOf, type PlannedFactor } from './factor.js';
import { loopCases, loopFactor } from './loop-factor.js';
import { certainly, type Solution } from './problem.js';
import { propagate } from './propagate.js';
import type { Unfolded } from './unfold.js';

/** Runs an exact plan. Undefined when the evidence is impossible. */
export type ExactPlan = () => Solution | undefined;

/** Plans exact inference without allocating a table. Undefined when the plan does not fit the budget. */
export function planExact(network: Unfolded, budget: Budget): ExactPlan | undefined {
  const slots = slotsOf(network);
  const { sizes, known } = slots;
  const planned: PlannedFactor[] = [];
  for (const block of network.blocks) {
    if (!block.loops) planned.push(...variableFactors(block, slots));
    else if (loopCases(block, slots) <= budget.loopCases) planned.push(loopFactor(block, block.loops, slots));
    else return undefined;
  }
  const scopes = planned.map((factor) => factor.scope);
  // Messages, out and back, take up to as much again as the tables that they are summed from.
  const spare = (cellLimit(budget) - scopes.reduce((cells, scope) => cells + cellsOf(scope, sizes), 0)) / 2;
  const wanted = network.targets.filter((slot) => !known.has(slot));
  const steps = spare > 0 && planElimination(scopes, sizes, spare, wanted.length === 1 ? wanted[0] : undefined);
  if (!steps) return undefined;

  return () => {
    const factors = planned.map(({ scope, build }) => ({ scope, values: build() }));
    const { logMass, marginals } = propagate(factors, steps, sizes, wanted);
    if (logMass === -Infinity) return undefined;
    let unsettled = 0;
    if (planned.some((factor) => factor.settled?.())) {
      const settled = factors.map(({ scope, values }, index) => ({
        scope,
        values: planned[index].settled?.() ?? values,
      }));
      unsettled = Math.max(0, 1 - Math.exp(propagate(settled, steps, sizes, []).logMass - logMass));
    }
    const distributions = network.targets.map((slot) => {
      const state = known.get(slot);
      return state === undefined ? lookUp(marginals, slot) : certainly(state, sizes[slot]);
    });
    return { distributions, method: 'exact', unsettled };
  };
}
