import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null;

const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers keep full precision. */
export function csvLine(cells: readonly Cell[]): string {
  return csvLines([cells]);
}

export function csvLines(rows: readonly (readonly Cell[])[]): string {
  const guarded = (cell: Cell): Cell => (typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : cell);
  return stringify(
    rows.map((cells) => cells.map(guarded)),
    // Some spreadsheets also split at semicolons and tabs.
    { cast: { boolean: String }, quoted_match: /[\r;\t]/ },
  );
}
