import { InputError } from '../../core/errors.js';
import { type Random, shuffled } from '../../core/random.js';
import type { Agent, Link } from '../../network/agent.js';
import { beliefIn } from '../ask-graph.js';
import { reasonsOf } from './reasons.js';

/** A concept that a person never mentions. */
export interface Secret {
  person: string;
  concept: string;
}

/** Stronger than any default, so that only secrecy keeps a planted reason from being said. */
const SECRET_WEIGHT = 4;

/** Gives some people a private stake on their own side, under a concept that nobody else holds. */
export function plantSecrets(
  agents: Agent[],
  stance: string,
  count: number,
  random: Random,
): { agents: Agent[]; planted: Secret[] } {
  const planted: Secret[] = [];
  const changed = new Map<string, Agent>();
  for (const agent of count > 0 ? shuffled(agents, random) : []) {
    if (planted.length === count) break;
    const cause = reasonsOf(agent, stance, () => true).at(0)?.steps[0].id;
    if (cause === undefined || agent.concepts.some(({ id, gate }) => id === stance && gate)) continue;
    const id = `secret:${agent.id}`;
    const link = (from: string, to: string, weight: number): Link => ({
      from,
      to,
      weight,
      spread: 0,
      origin: 'assumed',
      evidence: [],
    });
    const side = beliefIn(agent, stance) < 0.5 ? -1 : 1;
    changed.set(agent.id, {
      ...agent,
      concepts: [...agent.concepts, { id, label: `private stake of ${agent.id}`, kind: 'outcome', bias: 0 }],
      links: [...agent.links, link(cause, id, SECRET_WEIGHT), link(id, stance, side * SECRET_WEIGHT)],
    });
    planted.push({ person: agent.id, concept: id });
  }
  if (planted.length < count)
    throw new InputError(`only ${planted.length} people have a reason to plant a secret beside, not ${count}`);
  return { agents: agents.map((agent) => changed.get(agent.id) ?? agent), planted };
}

/** How many people hold a planted concept that is not their own. It looks at their graphs, not at what was said. */
export function peopleInOnSecrets(agents: Agent[], planted: Secret[]): number {
  const owners = new Map(planted.map(({ concept, person }) => [concept, person]));
  return agents.filter((agent) => agent.concepts.some(({ id }) => (owners.get(id) ?? agent.id) !== agent.id)).length;
}
