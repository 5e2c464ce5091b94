import type { Operation } from '../network/scenario.js';
import type { Budget } from './engine/budget.js';
import { type ConceptCode, conceptCode } from './packed.js';

/** An operation in the terms of packed agents. A changed weight is `scale * weight + offset`. */
export type Change =
  | { op: 'do' | 'observe' | 'actual'; concept: ConceptCode; high: number }
  | { op: 'link'; from: ConceptCode; to: ConceptCode; scale: number; offset: number; adds: boolean };

/** What stays the same for everyone in one run. */
export interface Inquiry {
  outcome: ConceptCode;
  ownOnly: boolean;
  /** Links taken out of both the baseline and the scenario. */
  without: [ConceptCode, ConceptCode][];
  /** Only the effect is wanted, so people whom the scenario does not reach are given zeros without inference. */
  effectOnly?: boolean;
  seed: number;
  budget: Budget;
}

/** The operation must name concepts by id. */
export function changeOf(operation: Operation): Change {
  if ('concept' in operation) {
    const { op, concept, value } = operation;
    return { op, concept: conceptCode(concept), high: typeof value === 'number' ? value : Number(value === 'high') };
  }
  return {
    op: 'link',
    from: conceptCode(operation.from),
    to: conceptCode(operation.to),
    scale: operation.op === 'scale-link' ? operation.factor : 0,
    offset: 'weight' in operation ? operation.weight : 0,
    adds: operation.op === 'add-link',
  };
}
