import { madeBy, people } from '../../core/format.js';
import type { Recap } from '../../index.js';
import { lines, table } from '../output.js';

type Score = Recap['fidelity'];

export function recapText(recap: Recap): string {
  const figure = ({ score }: Score): string => score?.toFixed(2) ?? 'none';
  const row = (name: string, score: Score, meaning: string): string[] => [
    name,
    figure(score),
    score.interval?.map((end) => end.toFixed(2)).join(' to ') ?? '',
    score.reason ?? meaning,
  ];
  const { covered, shuffled } = recap.motifReuse;
  return lines(
    `RECAP scorecard for ${people(recap.people)}`,
    '',
    table([
      ['', 'Score', '95% interval', ''],
      row('Traceability', recap.traceability, "weight in people's own links, quotes checked again"),
      row('Adaptability', recap.adaptability, 'self-consistency only: moves as its links imply'),
      row('Motif reuse', recap.motifReuse, `coverage ${figure(covered)} against ${figure(shuffled)} when shuffled`),
      row('Fidelity', recap.fidelity, ''),
    ]),
    '',
    `Agents built by ${madeBy(recap.readers)}.`,
  );
}
