import { groupBy, range } from '../../core/collections.js';
import { sum } from '../../core/statistics.js';
import type { SpreadBin } from '../../recap/report-data.js';
import type { MemberResult } from './members.js';

/** A histogram of where people stand, before and after. */
export function stanceSpread(rows: readonly MemberResult[], bins = 10): SpreadBin[] {
  const total = sum(rows.map(({ weight }) => weight));
  const cells = (side: 'baseline' | 'scenario'): SpreadBin['baseline'][] => {
    // An anchored 50% comes out a hair to either side, and belongs in one bin.
    const groups = groupBy(rows, (row) => Math.min(bins - 1, Math.floor((row[side] + 1e-6) * bins)));
    return range(bins).map((bin) => {
      const held = groups.get(bin) ?? [];
      return {
        people: held.length,
        sources: new Set(held.map(({ source }) => source)).size,
        share: total > 0 ? sum(held.map(({ weight }) => weight)) / total : 0,
      };
    });
  };
  const [before, after] = [cells('baseline'), cells('scenario')];
  return range(bins).map((bin) => ({
    from: bin / bins,
    to: (bin + 1) / bins,
    baseline: before[bin],
    scenario: after[bin],
  }));
}
