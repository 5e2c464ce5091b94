import type { Score } from '../../recap/score.js';
import type { Recap } from '../../recap/scorecard.js';

export interface ScoreRow extends Pick<Score, 'score' | 'interval' | 'reason'> {
  axis: string;
  kind: 'axis' | 'part' | 'baseline';
  label: string;
}

/** The scorecard as a list: each axis, then its parts and baselines. */
export function scoreRows({ traceability, adaptability, motifReuse, fidelity }: Recap): ScoreRow[] {
  const axis = (name: string, whole: Score, parts: [ScoreRow['kind'], string, Score][]): ScoreRow[] =>
    [['axis', name, whole] as const, ...parts].map(([kind, label, { score, interval, reason }]) => ({
      ...{ axis: name, kind, label },
      ...{ score, interval, reason },
    }));
  return [
    ...axis('Traceability', traceability, [
      ['part', "Grounding: weight in people's own links", traceability.grounding],
    ]),
    ...axis('Adaptability', adaptability, [
      ['part', 'Self-consistency: moves as its links imply', adaptability.selfConsistency],
    ]),
    ...axis('Motif reuse', motifReuse, [
      ['part', "Links covered by other people's patterns", motifReuse.covered],
      ['baseline', 'The same graphs, shuffled', motifReuse.shuffled],
    ]),
    ...axis('Fidelity', fidelity, []),
  ];
}
