import { stringify } from 'csv-stringify/sync';

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers keep full precision. */
export function csvLine(cells: readonly (string | number | boolean | null)[]): string {
  return stringify([cells.map((cell) => (typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell))], {
    cast: { boolean: String },
  });
}
