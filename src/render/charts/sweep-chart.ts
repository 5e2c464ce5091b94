import { people } from '../../core/format.js';
import type { SweepRow } from '../../population/sweep.js';
import { drawBarRows } from './bar-rows.js';
import type { Figure } from './container.js';

const SHOWN = 12;

/** The single interventions that move the outcome most, each in its stronger direction. */
export function sweepChart(rows: SweepRow[], onPick: (concept: string, value: 'high' | 'low') => void): Figure {
  const bars = rows
    .map((row) => {
      const value = Math.abs(row.high.effect) >= Math.abs(row.low.effect) ? 'high' : 'low';
      return {
        label: `${row.label}, made ${value}`,
        change: row[value].effect,
        note: people(row.reached),
        onPick: (): void => onPick(row.concept, value),
      };
    })
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return {
    name: 'sweep',
    draw: (container) => drawBarRows(container, bars.slice(0, SHOWN), 'Change in the outcome, in points'),
    table: [
      ['concept', 'reached', 'made_high', 'made_low'],
      ...rows.map(({ label, reached, high, low }) => [label, reached, high.effect, low.effect]),
    ],
  };
}
