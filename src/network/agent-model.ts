import { compareText, groupBy } from '../core/collections.js';
import type { Agent } from './agent.js';
import type { CausalModel, Variable } from './causal-model.js';

export const CONCEPT_STATES = ['low', 'high'];

/**
 * An agent's mechanisms, without its assumptions. Concepts and parents are put in id order, so that the order of
 * rows in a file never matters. Links of weight zero are left out: they would only make false loops.
 */
export function agentModel(agent: Pick<Agent, 'concepts' | 'links'>): CausalModel {
  const acting = agent.links.filter((link) => link.weight !== 0).sort((a, b) => compareText(a.from, b.from));
  const incoming = groupBy(acting, (link) => link.to);
  const variables = agent.concepts.map(({ id, bias, gate }): Variable => {
    const links = incoming.get(id) ?? [];
    const weights = links.map((link) => link.weight);
    return {
      id,
      states: CONCEPT_STATES,
      parents: links.map((link) => link.from),
      mechanism: gate ? { type: 'gate', leak: gate.leak, weights } : { type: 'logistic', bias, weights },
    };
  });
  return { variables: variables.sort((a, b) => compareText(a.id, b.id)) };
}
