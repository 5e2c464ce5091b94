import { cross } from 'd3';
import { beliefIn, type Finding, weighEvidence } from '../../src/index.js';
import { listenerOf, STANCE } from './listener.js';
import type { Reading } from './read-messages.js';
import type { Round } from './rounds.js';

export interface Setting {
  /** How much of the first rating's distance from the middle is belief, the rest being noise. */
  reliability: number;
  /** Trust in the persuader's claim about the proposition. */
  trust: number;
  /** Trust in what they say of a supporting belief, times the message's likeness to it. */
  supporting: number;
}

/** Each round's stance if the person does not listen, and if they do. No outcome has been seen in making it. */
export interface Candidate {
  setting: Setting;
  unmoved: number[];
  persuaded: number[];
}

export const FULL_TRUST = 0.95;
const RELIABILITIES = [1, 0.9, 0.8, 0.7, 0.6];
const TRUSTS = [0.1, 0.2, 0.3, 0.4, 0.6, FULL_TRUST];
const SUPPORTING = [0, 0.5, 1];

/** Every setting on the grid, each run through the product's evidence rule and inference. */
export function candidatesFor(rounds: readonly Round[], readings: readonly Reading[]): Candidate[] {
  return RELIABILITIES.flatMap((reliability) => {
    const unmoved = rounds.map(({ before }) => 0.5 + reliability * (before - 0.5));
    const listeners = rounds.map((round, at) => listenerOf(round, unmoved[at]));
    return cross(TRUSTS, SUPPORTING).map(([trust, supporting]) => {
      const persuaded = rounds.map(({ side }, at) => {
        const findings: Finding[] = [
          { concept: STANCE, direction: side, trust },
          ...readings[at].raised.map(({ concept, direction, likeness }) => ({
            concept,
            direction,
            trust: supporting * Math.min(1, likeness),
          })),
        ];
        return beliefIn(
          findings.reduce((agent, finding) => weighEvidence(agent, finding).agent, listeners[at]),
          STANCE,
        );
      });
      return { setting: { reliability, trust, supporting }, unmoved, persuaded };
    });
  });
}
