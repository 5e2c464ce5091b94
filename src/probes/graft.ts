import type { Agent, Concept, Link } from '../network/agent.js';

/** Keeps a probe's concepts apart from the person's. */
export function probeId(name: string): string {
  return `probe:${name}`;
}

export function assumedLink(from: string, to: string, weight: number): Link {
  return { from, to, weight, spread: 0, origin: 'assumed', evidence: [] };
}

/** A copy of the agent with more concepts and links. Nothing is stored. */
export function graft(agent: Agent, concepts: Concept[], links: Link[] = []): Agent {
  return { ...agent, concepts: [...agent.concepts, ...concepts], links: [...agent.links, ...links] };
}

const CERTAIN = 20;

/** Adds a concept that is high only when both of two others are: an action, and the world in which it pays. */
export function graftBoth(agent: Agent, id: string, parents: [string, string]): Agent {
  const links = parents.map((parent) => assumedLink(parent, id, CERTAIN));
  return graft(agent, [{ id, bias: -CERTAIN / 2 }], links);
}
