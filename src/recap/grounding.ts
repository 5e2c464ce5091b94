import { sum } from '../core/statistics.js';
import { type Agent, type Evidence, isOwn } from '../network/agent.js';
import { linkGraph, reachable } from '../network/reach.js';

export type QuoteCheck = (person: string, evidence: Evidence) => boolean;

/**
 * The share of the weight behind a person's stances that is in their own links; of the whole graph, if they have no
 * stance. A link that rests on words counts only if one of its quotes is found again.
 */
export function groundingOf(agent: Agent, isFound: QuoteCheck): number | undefined {
  const behind = reachable(linkGraph(agent.links), agent.stances, { upstream: true });
  const links = agent.links.filter(({ to }) => agent.stances.length === 0 || behind.has(to));
  const grounded = links.filter((link) => {
    const needsQuote = link.origin === 'stated' || link.origin === 'endorsed';
    return isOwn(link) && (!needsQuote || link.evidence.some((evidence) => isFound(agent.id, evidence)));
  });
  const total = sum(links.map(({ weight }) => Math.abs(weight)));
  return total > 0 ? sum(grounded.map(({ weight }) => Math.abs(weight))) / total : undefined;
}
