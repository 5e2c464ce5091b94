import { keyOf, normalAt } from '../core/random.js';
import { clamp, logit } from '../core/statistics.js';
import { beliefIn } from '../dialogue/ask-graph.js';
import type { Agent } from '../network/agent.js';
import { graft } from './graft.js';

export const TRAITS = ['extraversion', 'agreeableness', 'conscientiousness', 'neuroticism', 'openness'] as const;
export type Trait = (typeof TRAITS)[number];

const ASSUMED_SPREAD = 0.8;

function givenScore({ attributes }: Agent, trait: Trait): number | undefined {
  const score = Number(attributes[trait] ?? Number.NaN);
  return score >= 1 && score <= 5 ? score : undefined;
}

function lacking(agent: Agent): Trait[] {
  return TRAITS.filter((trait) => !agent.concepts.some(({ id }) => id === trait));
}

export function hasAssumedTraits(agent: Agent): boolean {
  return lacking(agent).some((trait) => givenScore(agent, trait) === undefined);
}

/** The agent with a concept for each trait: its own, or from an attribute on 1..5, or else drawn by seed. */
export function withTraits(agent: Agent, seed: number): Agent {
  const concepts = lacking(agent).map((trait) => {
    const score = givenScore(agent, trait) ?? 3 + ASSUMED_SPREAD * normalAt(keyOf(seed, 'trait', agent.id, trait), 0);
    return { id: trait, kind: 'trait', bias: logit(clamp((score - 1) / 4, 0.02, 0.98)) };
  });
  return graft(agent, concepts);
}

/** On 1..5. */
export function traitScore(agent: Agent, trait: Trait): number {
  return 1 + 4 * beliefIn(agent, trait);
}
