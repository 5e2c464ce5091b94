import { sum } from '../../core/statistics.js';

/**
 * Shares `size` places out in proportion to weights, by systematic sampling from `start` in [0, 1), so that nobody is
 * a whole place from their due. Anyone with weight gets `least` places first.
 */
export function allot(weights: readonly number[], size: number, start: number, least = 0): number[] {
  const total = sum(weights);
  const claims = weights.map((weight) => Math.max(0, (weight * size) / total - least));
  const floors = weights.map((weight) => (weight > 0 ? least : 0));
  const [spare, claimed] = [size - sum(floors), sum(claims)];
  let [reached, given] = [0, 0];
  return claims.map((claim, index) => {
    reached += claim;
    const upTo = claimed > 0 ? Math.min(spare, Math.floor(start + spare * (reached / claimed))) : 0;
    const places = floors[index] + upTo - given;
    given = upTo;
    return places;
  });
}

/** Recombining needs two places a person. Giving them is worth moving this share of the places away from their due. */
const DISTORTION = 0.02;

/** The places that each person is sure of: none when there are too few to go round. */
export function leastPlaces(weights: readonly number[], size: number): 0 | 1 | 2 {
  const total = sum(weights);
  const due = weights.filter((weight) => weight > 0).map((weight) => (weight * size) / total);
  if (size < due.length) return 0;
  const moved = sum(due.map((places) => Math.max(0, 2 - places)));
  return size >= 2 * due.length && moved <= DISTORTION * size ? 2 : 1;
}
