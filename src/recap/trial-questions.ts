import { amountOf, capitalised, isPlural } from '../core/format.js';
import { type Concept, labelOf } from '../network/agent.js';
import type { Operation } from '../network/scenario.js';
import type { SubjectQuestion } from './subject.js';
import type { Trials } from './trials.js';

/** One piece of a scenario, in words and for a graph. */
export interface Supposition {
  words: string;
  operation?: Operation;
}

export type Level = 0 | 0.5 | 1;

export function setTo(concept: Concept, level: Level): Supposition {
  const label = labelOf(concept);
  const state = level === 0.5 ? 'middling' : level === 1 ? 'high' : 'low';
  return {
    words: `${capitalised(label)} ${isPlural(label) ? 'are' : 'is'} ${state}.`,
    operation: { op: 'do', concept: concept.id, value: level },
  };
}

export function setAside(concept: Concept, outcome: Concept): Supposition {
  return {
    words: `Leave ${labelOf(concept)} out of your reasoning.`,
    operation: { op: 'cut-link', from: concept.id, to: outcome.id },
  };
}

/** Two ways to say that a concept is high, the second in the person's own wording. They come uncompiled. */
export function rewordings(concept: Concept): Supposition[] {
  const label = labelOf(concept);
  const theirs = concept.wordings?.find((wording) => wording !== label) ?? label;
  return [
    { words: `${capitalised(label)} ${isPlural(label) ? 'go' : 'goes'} up.` },
    { words: `There ${isPlural(theirs) ? 'are' : 'is'} ${amountOf({ label: theirs, kind: concept.kind }, true)}.` },
  ];
}

export function trialQuestion(person: string, { outcome, isStance }: Trials, supposed: Supposition[]): SubjectQuestion {
  const operations = supposed.flatMap(({ operation }) => operation ?? []);
  return {
    person,
    question: isStance
      ? `How strong is your ${labelOf(outcome)}?`
      : `How high do you expect ${labelOf(outcome)} to be?`,
    min: 0,
    max: 10,
    concept: outcome.id,
    scenario: supposed.map(({ words }) => words).join(' '),
    ...(operations.length === supposed.length && { operations }),
  };
}
