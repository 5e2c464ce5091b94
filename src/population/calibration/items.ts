import { clamp, mean } from '../../core/statistics.js';
import type { Agent, Concept } from '../../network/agent.js';
import type { Operation } from '../../network/scenario.js';

export const QUESTION_KIND = 'question';
export const OUTLOOK_KIND = 'outlook';

/** A concept that a question's words name. The sign is 0 when they do not say which way it bears on the answer. */
export interface NamedConcept {
  concept: string;
  sign: number;
}

/** What a set of answers is about. */
export interface Item {
  /** The concept that calibration adds to people's graphs to carry the answer. */
  id: string;
  label: string;
  /** Set when the answers are about a concept that people already have. Only those who lack it are given `id`. */
  measures?: string;
  named: NamedConcept[];
  responses: Response[];
}

/** An answer on [0, 1], turned so that 1 means the item's concept is high. */
export interface Response {
  person: string;
  share: number;
  operations: Operation[];
}

/** Concepts and links to add to an agent, or new biases and weights for those that it holds. */
export type Adjustment = Pick<Agent, 'concepts' | 'links'>;

export function isFittedConcept({ kind }: Pick<Concept, 'kind'>): boolean {
  return kind === QUESTION_KIND || kind === OUTLOOK_KIND;
}

/** An answer at the end of its scale would need an infinite bias, and leave the person unable to move. */
const MARGIN = 0.05;

/** The mean of a person's answers outside any scenario, if they gave one. */
export function plainAnswer(theirs: readonly Response[] = []): number | undefined {
  const shares = theirs.flatMap(({ share, operations }) => (operations.length === 0 ? share : []));
  return shares.length > 0 ? mean(shares) : undefined;
}

export function baselineFor(answer: number): number {
  return clamp(answer, MARGIN, 1 - MARGIN);
}
