import { clamp, logit } from '../core/statistics.js';
import type { Agent } from '../network/agent.js';
import { comparePeople } from './compare-people.js';
import { DEFAULT_BUDGET } from './engine/budget.js';
import { conceptCode, packAgent } from './packed.js';

const TOLERANCE = 1e-11;
const MAX_STEPS = 40;
const MAX_STEP = 6;

/** P(concept = high) under the agent's assumptions and nothing else. */
export function baselineOf(agent: Agent, concept: string): number {
  const people = { packed: packAgent(agent), variants: [[]], variantOf: new Uint16Array(1) };
  const inquiry = { outcome: conceptCode(concept), ownOnly: false, without: [], seed: 1, budget: DEFAULT_BUDGET };
  return comparePeople(people, inquiry).baseline[0];
}

/** The agent with each anchored concept's bias solved, so that its baseline is the side that the person gave. */
export function anchorStances(original: Agent): Agent {
  const agent = { ...original, concepts: original.concepts.map((concept) => ({ ...concept })) };
  for (const concept of agent.concepts) {
    if (!concept.anchor || concept.gate) continue;
    const target = logit(clamp(concept.anchor.probability, 1e-6, 1 - 1e-6));
    const missAt = (bias: number): number => {
      concept.bias = bias;
      return logit(clamp(baselineOf(agent, concept.id), 1e-12, 1 - 1e-12)) - target;
    };
    // The secant method on the log odds, which rise with the bias at a slope of at most 1.
    let [bias, slope] = [target, 1];
    for (let step = 0, miss = missAt(bias); step < MAX_STEPS && Math.abs(miss) > TOLERANCE; step++) {
      const move = clamp(-miss / slope, -MAX_STEP, MAX_STEP);
      const next = missAt(bias + move);
      [bias, slope, miss] = [bias + move, clamp((next - miss) / move, 0.02, 1), next];
    }
  }
  return agent;
}
