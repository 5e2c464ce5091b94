import { anchorStances } from '../inference/anchor-stances.js';
import type { Agent } from '../network/agent.js';
import { beliefIn } from './ask-graph.js';

/** Below this, a difference between two beliefs is rounding. */
export const UNMOVED = 1e-9;

/**
 * The changed agent, with the bias of each core concept solved again so that the belief in it is what it was: a core
 * belief must not be moved by way of its causes either. Undefined if no bias can hold it, as with a gate.
 */
export function holdCore(before: Agent, changed: Agent): Agent | undefined {
  const core = before.concepts.filter((concept) => concept.core);
  const held = new Map(core.map(({ id }) => [id, beliefIn(before, id)]));
  let agent = changed;
  // Holding one can disturb another downstream of it, so there may be a pass for each.
  for (let pass = 0; pass <= core.length + 1; pass++) {
    const moved = new Map([...held].filter(([id, belief]) => Math.abs(beliefIn(agent, id) - belief) > UNMOVED / 10));
    if (moved.size === 0) return agent;
    const anchored = agent.concepts.map((concept) => {
      const probability = moved.get(concept.id);
      return { ...concept, anchor: probability === undefined ? null : { probability, evidence: [] } };
    });
    const solved = anchorStances({ ...agent, concepts: anchored }).concepts;
    agent = { ...agent, concepts: agent.concepts.map((concept, at) => ({ ...concept, bias: solved[at].bias })) };
  }
  return undefined;
}
