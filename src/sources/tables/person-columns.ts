import { compareText, countBy, groupBy } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { parseRating } from '../likert.js';
import type { InputOptions, PersonInput } from '../person-input.js';
import { looseSpelling } from '../spelling.js';
import { cellAt, findColumn, isMissing, nameAt, parseNumber, type Row, type Table } from '../table.js';

/** Reads the columns that describe a person: their attributes, survey weight and rating. */
export interface PersonColumns {
  /** The table has at least one of them. */
  any: boolean;
  fill(input: PersonInput, row: Row): void;
  warnings(): string[];
}

export function personColumns(table: Table, options: InputOptions): PersonColumns {
  const position = (name: string | undefined): number => (name === undefined ? -1 : findColumn(table, name));
  const attributes = (options.attributes ?? [])
    .map((name) => ({ name, column: position(name) }))
    .filter(({ column }) => column >= 0);
  const spellings = attributes.map(({ column }) => usualSpellings(table, column));
  const [weightAt, stanceAt] = [position(options.weightColumn), position(options.stanceColumn)];
  const scale = options.scale ?? scaleOfWords(table, stanceAt);
  refuseUnclearCommas(table, weightAt);
  const offScale = new Map<string, { where: string; count: number }>();

  const fill = (input: PersonInput, row: Row): void => {
    const where = `${table.file}:${row.line}`;
    const agreed = <Value>(name: string, earlier: Value | undefined, value: Value): Value => {
      if (earlier === undefined || earlier === value) return value;
      throw new InputError(`person "${input.person}" has two values for "${name}": "${earlier}" and "${value}"`, where);
    };
    for (const [at, { name, column }] of attributes.entries()) {
      const level = spellings[at].get(nameAt(row, column)) ?? nameAt(row, column);
      if (level !== '')
        input.attributes = { ...input.attributes, [name]: agreed(name, input.attributes?.[name], level) };
    }
    const weight = cellAt(row, weightAt);
    if (weight !== '') {
      if (!(parseNumber(weight) >= 0))
        throw new InputError(`the survey weight "${weight}" is not a number of 0 or more`, where);
      input.weight = agreed(table.header.cells[weightAt], input.weight, parseNumber(weight));
    }
    const cell = cellAt(row, stanceAt);
    if (isMissing(cell)) return;
    const share = (parseRating(cell, scale) - scale[0]) / (scale[1] - scale[0]);
    if (share >= 0 && share <= 1) {
      if (input.rating?.share !== share)
        input.rating = { share, cell: agreed(table.header.cells[stanceAt], input.rating?.cell, cell) };
    } else
      offScale.set(cell, { where: offScale.get(cell)?.where ?? where, count: (offScale.get(cell)?.count ?? 0) + 1 });
  };
  const respelt = spellings.flatMap((usual) =>
    [...usual].slice(0, 10).map(([other, level]) => `${table.file}: "${other}" is taken as "${level}"`),
  );
  const unrated = (): string[] =>
    [...offScale].map(
      ([cell, { where, count }]) =>
        `${where}: the rating "${cell.slice(0, 40)}" is not on the scale ${scale.join('..')}, so it counts as no answer (${counted(count, 'row')})`,
    );
  return {
    any: attributes.length > 0 || weightAt >= 0 || stanceAt >= 0,
    fill,
    warnings: () => [...respelt, ...unrated()],
  };
}

/** Levels that differ only in letter case or a full stop are one subgroup, under the commonest spelling. */
function usualSpellings({ rows }: Table, column: number): Map<string, string> {
  const counts = [...countBy(rows, (row) => nameAt(row, column))].sort(
    (a, b) => b[1] - a[1] || compareText(b[0], a[0]),
  );
  const groups = groupBy(counts, ([level]) => looseSpelling(level));
  return new Map(
    [...groups.values()].flatMap(([[usual], ...others]) => others.map(([other]) => [other, usual] as const)),
  );
}

/** Likert words carry their own scale, of five points or seven. Numbers do not. */
function scaleOfWords(table: Table, column: number): [number, number] {
  const cells = table.rows.map((row) => cellAt(row, column));
  if (cells.some((cell) => /\d/.test(cell))) {
    throw new InputError(
      `give the scale of "${cellAt(table.header, column)}" with --scale MIN..MAX`,
      `${table.file}:${table.header.line}`,
    );
  }
  const distinct = (max: number): number => new Set(cells.map((cell) => parseRating(cell, [1, max]))).size;
  return [1, distinct(7) > distinct(5) ? 7 : 5];
}

/** "1,250" is a thousand and more in one country and just over one in another. Other cells may show which. */
function refuseUnclearCommas({ file, rows }: Table, column: number): void {
  const isUnclear = (cell: string): boolean => /^[1-9]\d{0,2},\d{3}$/.test(cell);
  const unclear = rows.find((row) => isUnclear(cellAt(row, column)));
  const cells = rows.map((row) => cellAt(row, column)).filter((cell) => cell !== '' && !isUnclear(cell));
  // If every weight is written so, their ratios are the same either way.
  if (!unclear || cells.length === 0 || cells.some((cell) => /^\d+,\d+$/.test(cell))) return;
  throw new InputError(
    `the comma in the survey weight "${cellAt(unclear, column)}" may mark thousands or decimals. Save the column without thousands separators`,
    `${file}:${unclear.line}`,
  );
}
