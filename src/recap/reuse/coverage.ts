import { groupBy, range } from '../../core/collections.js';
import type { Random } from '../../core/random.js';
import { mean } from '../../core/statistics.js';
import { heldLinks } from '../../motifs/held-links.js';
import { type Occurrence, occurrencesIn } from '../../motifs/mining/shapes.js';
import { shuffleLinks } from '../../motifs/shuffle-links.js';
import type { Agent, Link } from '../../network/agent.js';
import { linkGraph, reachable } from '../../network/reach.js';

const SHUFFLES = 10;

/** One person's links on one topic or on all, with their chains as they are and in each shuffle. */
export interface Piece {
  person: string;
  topic: string;
  links: Link[];
  chains: Occurrence[];
  shuffles: Occurrence[][];
}

export interface Coverage {
  covered: number;
  shuffled: number;
}

/** Forks and colliders are left out: a shuffle that keeps degrees keeps most of them too. */
export function pieceOf(agent: Agent, topic: string, links: Link[], random: Random): Piece {
  const acts = ({ weight }: Link): boolean => weight !== 0;
  const chainsIn = (some: Link[]): Occurrence[] =>
    occurrencesIn(agent.concepts, some.filter(acts)).filter(
      (found) => found.shape === 'chain' && found.links.length === 2,
    );
  const shuffles = range(SHUFFLES).map(() => chainsIn(shuffleLinks({ links }, random)));
  return { person: agent.id, topic, links, chains: chainsIn(links), shuffles };
}

/** A piece for each stance: the links behind it. A link behind two stances is left out, or it would cover itself. */
export function topicPieces(agent: Agent, random: Random): Piece[] {
  const links = heldLinks(agent);
  const graph = linkGraph(links);
  const behind = agent.stances.map((stance) => ({ stance, concepts: reachable(graph, [stance], { upstream: true }) }));
  const policies = Object.keys(agent.assume);
  const topicOf = ({ from, to }: Link): string | undefined => {
    const reached = behind.filter(({ concepts }) => concepts.has(to));
    // Where two topics share an outcome, a link from a policy belongs to the stance that bears the policy's name.
    const own =
      reached.length > 1 && policies.includes(from) ? reached.filter(({ stance }) => stance.endsWith(from)) : reached;
    return own.length === 1 ? own[0].stance : undefined;
  };
  return [...groupBy(links, topicOf)].flatMap(([topic, theirs]) =>
    topic === undefined ? [] : pieceOf(agent, topic, theirs, random),
  );
}

/** The share of a piece's links that lie in a learnt chain. Undefined if it has too few links to hold one. */
export function coverageOf(piece: Piece, isLearnt: (pattern: string) => boolean): Coverage | undefined {
  if (piece.links.length < 2) return undefined;
  const share = (chains: Occurrence[]): number =>
    new Set(chains.flatMap(({ pattern, links }) => (isLearnt(pattern) ? links : []))).size / piece.links.length;
  return { covered: share(piece.chains), shuffled: mean(piece.shuffles.map(share)) };
}
