import { groupBy } from '../core/collections.js';
import { abridged } from '../core/format.js';

const NAMED_GROUPS = 5;

/** A name without the slips of typing it twice: letter case, full-width letters and a closing full stop. */
export function looseSpelling(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, '');
}

/** Such ids are never merged, since some panels issue ids that differ only in letter case. */
export function lookalikeIdWarnings(ids: Iterable<string>): string[] {
  const groups = [...groupBy(new Set(ids), looseSpelling).values()].filter((group) => group.length > 1);
  if (groups.length === 0) return [];
  const named = groups.map((group) => group.map((id) => `"${id}"`).join(' and '));
  return [`these ids look alike, and are kept as different people: ${abridged(named, NAMED_GROUPS).join('; ')}`];
}
