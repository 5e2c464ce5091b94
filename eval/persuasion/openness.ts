import { least, mode, sum } from 'd3';
import type { Candidate } from './candidates.js';
import type { Round } from './rounds.js';
import type { Learner } from './validation.js';

/** Whatever may bear on the chance that a person listens. Every cue that was ever tried is here, and each fold picks one. */
export function cuesOf(rounds: readonly Round[]): Record<string, number[]> {
  const commonest = mode(
    rounds.map((round) => rounds.findIndex(({ proposition }) => proposition === round.proposition)),
  );
  const each = (cue: (round: Round, text: string) => number | boolean): number[] =>
    rounds.map((round) => Number(cue(round, round.messages.join(' '))));
  return {
    'number of messages': each(({ messages }) => messages.length),
    'total length': each((_, text) => Math.log(1 + text.length)),
    'length of a message': each(({ messages }, text) => text.length / Math.max(1, messages.length)),
    'questions asked': each((_, text) => text.split('?').length - 1),
    'gives numbers': each((_, text) => /\d/.test(text)),
    'mentions research': each((_, text) => /stud(y|ies)|research|data|evidence/i.test(text)),
    "persuader's side": each(({ side }) => side),
    'strength of the first rating': each(({ before }) => Math.abs(before - 0.5)),
    'commonest proposition': each(({ proposition }) => proposition === rounds[commonest].proposition),
  };
}

/** The chance of listening in each round, as fitted on the training rounds. */
export type Openness = (candidate: Candidate, training: number[]) => (at: number) => number;

export const always: Openness = () => () => 1;

/** A line in the cue, by least squares on the ratings, kept within 0 to 1. With no cue, one chance for all. */
export function fittedOpenness(after: readonly number[], cue?: readonly number[]): Openness {
  return ({ unmoved, persuaded }, training) => {
    const room = (at: number): number => persuaded[at] - unmoved[at];
    const along = (axis: (at: number) => number, value: (at: number) => number): number =>
      sum(training, (at) => axis(at) * value(at)) / (sum(training, (at) => axis(at) ** 2) || 1);
    const change = (at: number): number => after[at] - unmoved[at];
    const level = along(room, change);
    if (!cue) return () => Math.min(1, Math.max(0, level));
    const centre = along(room, (at) => room(at) * cue[at]);
    const slope = along((at) => room(at) * (cue[at] - centre), change);
    return (at) => Math.min(1, Math.max(0, level + slope * (cue[at] - centre)));
  };
}

/** The expected stance, under whichever candidate and kind of openness fit the training rounds best. */
export function bestOf(
  candidates: readonly Candidate[],
  kinds: readonly Openness[],
  after: readonly number[],
): Learner {
  return (training) => {
    const fits = candidates.flatMap((candidate) =>
      kinds.map((kind) => {
        const open = kind(candidate, training);
        return (at: number): number => open(at) * candidate.persuaded[at] + (1 - open(at)) * candidate.unmoved[at];
      }),
    );
    return least(fits, (predict) => sum(training, (at) => (predict(at) - after[at]) ** 2)) ?? fits[0];
  };
}
