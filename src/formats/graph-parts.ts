import { compareText } from '../core/collections.js';
import type { Agent, Link } from '../network/agent.js';

/** Concepts and links in id order, so that the same agent always gives the same file. */
export function graphParts(agent: Agent): Pick<Agent, 'concepts' | 'links'> {
  return {
    concepts: agent.concepts.toSorted((a, b) => compareText(a.id, b.id)),
    links: agent.links.toSorted((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to)),
  };
}

export function signOf({ weight }: Link): '+' | '-' | '0' {
  return weight > 0 ? '+' : weight < 0 ? '-' : '0';
}

/** Text on one line, without the characters that XML forbids. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');
}

/** A string in DOT or DAGitty text. */
export function quoted(text: string): string {
  return `"${printable(text).replace(/["\\]/g, '\\$&')}"`;
}
