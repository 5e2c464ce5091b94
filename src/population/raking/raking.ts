import { compareText } from '../../core/collections.js';
import { percent } from '../../core/format.js';
import { sum } from '../../core/statistics.js';
import type { Attributes } from '../../network/agent.js';
import { fitFactors, type RakingTarget } from './fit-factors.js';
import { cellKey, cellLevels } from './margins.js';

export interface Weighted {
  attributes: Attributes;
  weight: number;
}

export interface RakedCell {
  people: number;
  /** Before raking. */
  weight: number;
  factor: number;
}

/** Margins, and the factors that bring some people's weights to them. Cells are keyed by `cellKey`. */
export interface Raking extends RakingTarget {
  format: 1;
  cells: Record<string, RakedCell>;
}

export interface LevelFit {
  attribute: string;
  level: string;
  people: number;
  /** Shares of the weight, among those who have a listed level. */
  before: number;
  target: number;
  achieved: number;
}

/** A miss of under a tenth of a point does not show in a table. */
const MISSED = 0.001;

export function rakePeople(people: Iterable<Weighted>, { margins, trim }: RakingTarget): Raking {
  const found = new Map<string, RakedCell>();
  for (const { attributes, weight } of people) {
    const key = cellKey(margins, attributes);
    const cell = found.get(key) ?? { people: 0, weight: 0, factor: 1 };
    cell.people++;
    cell.weight += weight;
    found.set(key, cell);
  }
  const entries = [...found].sort(([a], [b]) => compareText(a, b));
  const factors = fitFactors(
    entries.map(([key]) => cellLevels(key)),
    entries.map(([, cell]) => cell.weight),
    { margins, trim },
  );
  const cells = Object.fromEntries(entries.map(([key, cell], index) => [key, { ...cell, factor: factors[index] }]));
  return { format: 1, margins, trim, cells };
}

export function rakingFactor(raking: Raking | undefined, attributes: Attributes): number {
  return raking?.cells[cellKey(raking.margins, attributes)]?.factor ?? 1;
}

/** Target against achieved, for every level. */
export function levelFits({ margins, cells }: Raking): LevelFit[] {
  const placed = Object.entries(cells).map(([key, cell]) => ({ ...cell, place: cellLevels(key) }));
  return margins.flatMap(({ attribute, levels }, margin) => {
    const members = levels.map((_, level) => placed.filter(({ place }) => place[margin] === level));
    const shares = (weightOf: (cell: RakedCell) => number): number[] => {
      const totals = members.map((group) => sum(group.map(weightOf)));
      return totals.map((total) => total / (sum(totals) || 1));
    };
    const [before, achieved] = [shares((cell) => cell.weight), shares((cell) => cell.weight * cell.factor)];
    return levels.map(({ level, share }, index) => ({
      attribute,
      level,
      people: sum(members[index].map((cell) => cell.people)),
      before: before[index],
      target: share,
      achieved: achieved[index],
    }));
  });
}

export function missedMargins(raking: Raking): string[] {
  const gap = ({ target, achieved }: LevelFit): number => Math.abs(target - achieved);
  const missed = levelFits(raking).filter((fit) => gap(fit) > MISSED);
  if (missed.length === 0) return [];
  const empty = missed.find(({ people }) => people === 0);
  const worst = empty ?? missed.reduce((a, b) => (gap(b) > gap(a) ? b : a));
  const trimmed = Object.values(raking.cells).some(({ factor }) => factor === raking.trim);
  const why = empty
    ? 'nobody is left in it'
    : trimmed
      ? `weights are trimmed at ${raking.trim} times (see --trim)`
      : 'no weighting of these people meets every margin at once';
  return [
    `The margins are not met: ${worst.attribute} "${worst.level}" has ${percent(worst.achieved)} of the weight against a target of ${percent(worst.target)}, as ${why}.`,
  ];
}
