import { sum } from '../../core/statistics.js';
import { type Margin, UNLISTED } from './margins.js';

export interface RakingTarget {
  margins: Margin[];
  /** The most that a weight may be multiplied by. Null for no limit. */
  trim: number | null;
}

const MAX_SWEEPS = 200;
const TOLERANCE = 1e-12;

/**
 * Raking, or iterative proportional fitting (Deming and Stephan 1940): what to multiply each cell's weight by so that
 * every margin is met and the total stays the same. `cells[c][m]` is cell c's level on margin m.
 */
export function fitFactors(
  cells: readonly number[][],
  weights: readonly number[],
  { margins, trim }: RakingTarget,
): number[] {
  const factors = weights.map(() => 1);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const before = [...factors];
    for (const [index, { levels }] of margins.entries()) {
      const held = levels.map(() => 0);
      for (const [cell, place] of cells.entries())
        if (place[index] !== UNLISTED) held[place[index]] += weights[cell] * factors[cell];
      // A level that nobody holds cannot be filled, so the others divide its share.
      const reachable = sum(levels.map(({ share }, level) => (held[level] > 0 ? share : 0)));
      if (reachable === 0) continue;
      const scale = sum(held) / reachable;
      for (const [cell, { [index]: level }] of cells.entries())
        if (level !== UNLISTED && held[level] > 0) factors[cell] *= (levels[level].share * scale) / held[level];
    }
    if (trim !== null) trimFactors(factors, weights, trim);
    if (factors.every((factor, cell) => Math.abs(factor - before[cell]) <= TOLERANCE)) break;
  }
  return factors;
}

/** Caps the factors, and hands the weight cut off to the cells that still have room. */
function trimFactors(factors: number[], weights: readonly number[], trim: number): void {
  while (factors.some((factor) => factor > trim)) {
    let [excess, room] = [0, 0];
    for (const [cell, factor] of factors.entries()) {
      if (factor < trim) room += weights[cell] * factor;
      else excess += weights[cell] * (factor - trim);
    }
    const lift = room > 0 ? 1 + excess / room : 1;
    for (const [cell, factor] of factors.entries()) factors[cell] = factor < trim ? factor * lift : trim;
  }
}
