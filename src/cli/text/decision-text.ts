import { madeBy, percent } from '../../core/format.js';
import type { Decision } from '../../index.js';
import { lines, table } from '../output.js';
import { quoteText } from './trace-text.js';

export function decisionText(decision: Decision, reader = 'imported'): string {
  const row = (utility: number, text: string): string => `  ${utility.toFixed(2).padStart(7)}  ${text}`;
  const options = decision.options.map(({ id, utility, probability }) => [
    id,
    utility.toFixed(2),
    percent(probability),
  ]);
  return lines(
    `${decision.person} chooses "${decision.chosen}" for ${decision.decision}.`,
    table([['Option', 'Expected utility', 'Chance of being chosen'], ...options], 'lrr'),
    '',
    `Against "${decision.runnerUp}":`,
    row(decision.payoff, "The options' own payoffs."),
    ...decision.paths.flatMap(({ contribution, sentence, links }) => [
      row(contribution, sentence),
      ...links.flatMap(({ evidence }) => evidence.slice(0, 1)).map((quote) => `${' '.repeat(13)}${quoteText(quote)}`),
    ]),
    row(decision.remainder, 'Remainder: interaction, feedback and paths not listed.'),
    row(decision.margin, decision.margin < 0 ? 'Total: noise made the choice.' : 'Total.'),
    '',
    `Agent built by ${madeBy({ [reader]: 1 })}.`,
  );
}
