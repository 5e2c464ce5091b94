import { type Agent, type Link, linkKey, type MotifInstance, survivesOwnOnly } from '../network/agent.js';

/** What a person can be said to hold: their own links and their value links, but nothing borrowed or fitted. */
export function heldLinks(agent: Agent): Link[] {
  return agent.links.filter((link) => link.from !== link.to && survivesOwnOnly(agent, link));
}

/** The same for two links that join the same concepts with the same sign. */
export function signedKey(link: Pick<Link, 'from' | 'to' | 'weight'>): string {
  return `${linkKey(link)}\u0000${Math.sign(link.weight)}`;
}

export function instanceKey({ motif, roles }: MotifInstance): string {
  return JSON.stringify([motif, Object.values(roles).sort()]);
}
