import { CAVEAT, counted, madeBy, people, percent, points } from '../../core/format.js';
import type { Deliberation } from '../../index.js';
import { lines, oneLine, table } from '../output.js';

function section(title: string, header: string[], rows: string[][], alignment: string): string | false {
  return rows.length > 0 && lines('', title, table([header, ...rows], alignment));
}

export function deliberationText(result: Deliberation): string {
  const { secrets, influences } = result;
  const rounds = result.rounds.map(({ round, mean, low, high, polarisation, changes }) => [
    String(round),
    ...[mean, low, high].map(percent),
    polarisation.toFixed(3),
    changes.toLocaleString('en'),
  ]);
  const motifs = result.motifs.map(({ motif, before, after }) => [motif, String(before), String(after)]);
  const reasons = result.reasons.map(({ said, changes }) => [changes.toLocaleString('en'), oneLine(said)]);
  const moves = influences.map(({ round, speaker, said, before, after }) => [
    String(round),
    speaker,
    points(after - before),
    percent(after),
    oneLine(said),
  ]);
  return lines(
    `${people(result.people)} discuss ${result.stanceLabel}, each ${result.allSeeing ? 'seeing all that their neighbours believe' : 'hearing only what is said to them'}.`,
    section('Stance by round', ['Round', 'Mean', '10th', '90th', 'Polarisation', 'Changes'], rounds, 'rrrrrr'),
    section('People who hold each motif', ['Motif', 'Before', 'After'], motifs, 'lrr'),
    section('Reasons that told most often', ['Changes', 'Reason'], reasons, 'r'),
    section(
      `What changed ${influences.at(0)?.listener}`,
      ['Round', 'Speaker', 'Points', 'Stance', 'Said'],
      moves,
      'rlrr',
    ),
    '',
    secrets.planted > 0 && `${counted(secrets.planted, 'planted secret')} leaked to ${people(secrets.leakedTo)}.`,
    `${CAVEAT} Agents built by ${madeBy(result.readers)}; none was changed in the study.`,
  );
}
