import { type Agent, beliefIn, getAgent, type Operation, populationOf } from '../../src/index.js';
import type { Round } from './rounds.js';

export const STANCE = 'proposition';
/** The product's weight for a link of unknown strength. */
const WEIGHT = 2;
const MARGIN = 0.01;

export const conceptAt = (index: number): string => (index === 0 ? STANCE : `belief-${index}`);
export const logit = (share: number): number => Math.log(share / (1 - share));

/** The round's graph as an agent, its stance's bias solved to give `rating` under `operations`. */
export function listenerOf({ id, proposition, graph }: Round, rating: number, operations: Operation[] = []): Agent {
  const concepts = [proposition, ...graph.nodes].map((label, index) => ({ id: conceptAt(index), label }));
  const links = graph.edges.map(({ from, to, positive_influence }) => ({
    from: conceptAt(from),
    to: conceptAt(to),
    weight: positive_influence ? WEIGHT : -WEIGHT,
  }));
  let agent = getAgent(populationOf([{ id, stances: [STANCE], concepts, links }]), id);
  const target = logit(Math.min(1 - MARGIN, Math.max(MARGIN, rating)));
  for (let step = 0, miss = 1; step < 60 && Math.abs(miss) > 1e-6; step++) {
    miss = target - logit(beliefIn(agent, STANCE, operations));
    agent = {
      ...agent,
      concepts: agent.concepts.map((held) => (held.id === STANCE ? { ...held, bias: held.bias + miss } : held)),
    };
  }
  return agent;
}
