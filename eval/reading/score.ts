import { countMatches } from './match.js';
import type { Passage, SignedLink } from './passages.js';

export interface LinkScore {
  coded: number;
  found: number;
  matched: number;
  precision: number;
  recall: number;
  f1: number;
}

/** Precision, recall and F1 over all the links of all the passages. `read` has the links read from each in turn. */
export function scoreLinks(read: readonly SignedLink[][], passages: readonly Passage[]): LinkScore {
  let [coded, found, matched] = [0, 0, 0];
  for (const [index, passage] of passages.entries()) {
    coded += passage.links.length;
    found += read[index].length;
    matched += countMatches(read[index], passage.links);
  }
  const [precision, recall, f1] = [ratio(matched, found), ratio(matched, coded), ratio(2 * matched, found + coded)];
  return { coded, found, matched, precision, recall, f1 };
}

export function shareText(part: number, whole: number): string {
  return whole === 0 ? 'none to count' : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
