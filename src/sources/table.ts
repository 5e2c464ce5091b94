import { parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../core/errors.js';

export interface Row {
  /** The line of the file on which the row begins. */
  line: number;
  cells: string[];
}

export interface Table {
  file: string;
  header: Row;
  rows: Row[];
}

const DELIMITERS = [',', ';', '\t'];
const TITLE_ROWS = 20;

/** Reads delimited text. The header is the first row that holds one of `expected`, or else the first with two cells. */
export function readTable(text: string, file: string, expected: readonly string[]): Table {
  const wanted = new Set(expected.map(columnKey));
  const score = ({ cells }: Row): number => cells.filter((cell) => wanted.has(columnKey(cell))).length;
  const widest = (rows: Row[]): number => Math.max(0, ...rows.map((row) => 1000 * score(row) + row.cells.length));
  const trials = DELIMITERS.map((delimiter) => ({ delimiter, fit: widest(sniffRows(text, delimiter)) }));
  const { delimiter } = trials.reduce((best, trial) => (trial.fit > best.fit ? trial : best));

  const rows = parseRows(text, delimiter, file);
  if (rows.length === 0) throw new InputError('the file is empty', file);
  const top = rows.slice(0, TITLE_ROWS);
  const filled = (row: Row): boolean => row.cells.filter((cell) => cell.trim() !== '').length > 1;
  const header = top.find((row) => score(row) > 0 && filled(row)) ?? top.find(filled) ?? rows[0];
  return { file, header, rows: rows.slice(rows.indexOf(header) + 1) };
}

function sniffRows(text: string, delimiter: string): Row[] {
  const lines = text.slice(0, 200_000).split(/\r\n|\r|\n/, TITLE_ROWS);
  return lines.map((line, index) => ({
    line: index + 1,
    cells: line.split(delimiter).map((cell) => cell.replaceAll('"', '')),
  }));
}

function parseRows(text: string, delimiter: string, file: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  const keep = (cells: string[]): null => {
    if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells });
    line += cells.reduce((lines, cell) => lines + (cell.match(/\n/g)?.length ?? 0), 1);
    return null;
  };
  try {
    parse(text.replace(/\r\n?/g, '\n'), { delimiter, relax_column_count: true, relax_quotes: true, on_record: keep });
  } catch (error) {
    const unclosed = error instanceof Error && 'code' in error && error.code === 'CSV_QUOTE_NOT_CLOSED';
    throw new InputError(
      unclosed ? 'a quotation mark is opened and never closed' : messageOf(error),
      `${file}:${line}`,
    );
  }
  return rows;
}

export function columnKey(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ');
}

/** The position of the first of the names that the table has, in any letter case, or -1. */
export function findColumn({ header }: Table, ...names: string[]): number {
  const keys = header.cells.map(columnKey);
  return names.map((name) => keys.indexOf(columnKey(name))).find((index) => index >= 0) ?? -1;
}

export function missingColumn({ file, header }: Table, name: string, advice = ''): InputError {
  const found = header.cells.slice(0, 30).map((cell) => `"${cell.trim().slice(0, 40)}"`);
  return new InputError(
    `there is no "${name}" column. The columns are ${found.join(', ')}${advice && `. ${advice}`}`,
    `${file}:${header.line}`,
  );
}

export function cellAt(row: Row, column: number): string {
  return row.cells[column]?.trim() ?? '';
}

/** A number as people type it, with a decimal point or comma. NaN for anything else. */
export function parseNumber(cell: string): number {
  const plain = cell.trim().replace(/^[−–]/, '-').replace(',', '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain))
    ? Number(plain)
    : Number.NaN;
}
