import { CAVEAT, counted, madeBy, people, percent } from '../../core/format.js';
import type { Populated, Weighting } from '../../index.js';
import { lines, table } from '../output.js';
import { contentNotes } from './motifs-text.js';

function marginsTable(margins: Weighting['margins'], fromPeople = true): string | false {
  const row = (name: string, people: string, before: string, ...after: string[]): string[] =>
    fromPeople ? [name, people, before, ...after] : [name, ...after];
  const rows = margins.map(({ attribute, level, people: count, before, target, achieved }) =>
    row(`${attribute}: ${level}`, count.toLocaleString('en'), percent(before), percent(target), percent(achieved)),
  );
  return rows.length > 0 && `${table([row('', 'People', 'Before', 'Target', 'Achieved'), ...rows], 'lrrrr')}\n`;
}

export function weightingText(weighting: Weighting): string {
  const { margins, trim, trimmed, weights, designEffect, effectivePeople, readers } = weighting;
  return lines(
    `${people(weighting.people)}, ${margins.length > 0 ? 'raked to margins' : 'not raked'}.`,
    '',
    marginsTable(margins),
    `Weights run from ${weights[0].toFixed(2)} to ${weights[1].toFixed(2)} times the mean.${trim === null ? '' : ` Trimmed at ${trim} times their survey weight: ${people(trimmed)}.`}`,
    `Design effect: ${designEffect.toFixed(2)}. Effective n: ${effectivePeople.toFixed(1)}.`,
    `Agents built by ${madeBy(readers)}.`,
  );
}

function varietyTable({ source, population }: Populated['variety']): string {
  const row = (name: string, { stance, links, distance }: Populated['variety']['population']): string[] => [
    name,
    stance ? `${percent(stance.mean)} (${(100 * stance.spread).toFixed(1)})` : '',
    links ? `${links.mean.toFixed(1)} (${links.spread.toFixed(1)})` : '',
    distance.toFixed(1),
  ];
  return table(
    [
      ['Variety', 'First stance (SD)', 'Links (SD)', 'Links in which two people differ'],
      ...(source ? [row('Source', source)] : []),
      row('Population', population),
    ],
    'lrrr',
  );
}

export function populatedText(result: Populated, directory: string): string {
  const { makeup, recombined, sourcePeople, effectivePeople, variety } = result;
  const count = (value: number): string => value.toLocaleString('en');
  const grown = sourcePeople > 0;
  return lines(
    `${counted(result.people, 'agent')} in ${directory}: ${count(makeup.resampled)} resampled, ${count(makeup.synthetic)} synthetic${recombined > 0 ? ` (${count(recombined)} with a motif exchanged)` : ''}.`,
    grown
      ? `They stand for ${people(sourcePeople)} (effective n ${effectivePeople.toFixed(1)}), and intervals will say so.`
      : 'They stand for nobody: every link is assumed, and attributes have no bearing on beliefs.',
    '',
    marginsTable(result.margins, grown),
    varietyTable(variety),
    '',
    contentNotes(result.rejected, result.usage),
    `Agents built by ${madeBy(result.readers)}. ${CAVEAT}`,
  );
}
