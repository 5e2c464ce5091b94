import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { documentOfAnswers } from './document.js';
import { personColumns } from './person-columns.js';
import type { DrawnLink, Imported, InputOptions, PersonInput } from './person-input.js';
import { cellAt, findColumn, missingColumn, parseNumber, type Row, type Table } from './table.js';

export const KNOWN_COLUMNS = ['person', 'text', 'question', 'cause', 'effect', 'weight'];

/** One kind of table: why a row is of no use, if it is not, and what a person's useful rows come to. */
interface RowReader {
  kind: string;
  fault(row: Row): string | undefined;
  read(rows: Row[], person: string): Partial<PersonInput>;
}

/** A table of what people said, of links that they drew, or only of their attributes, told apart by its columns. */
export function importTable(table: Table, source: string, options: InputOptions): Imported {
  const idName = options.idColumn ?? 'person';
  const idAt = findColumn(table, idName, 'person');
  if (idAt < 0) throw missingColumn(table, idName, 'Name the one that identifies people with --id-column');
  const warnings: string[] = [];
  const columns = personColumns(table, options, warnings);
  const texts = (options.textColumns ?? ['text']).filter((name) => findColumn(table, name) >= 0);
  const reader = rowReader(table, source, texts, columns.mapped.length > 0, options);
  if (table.rows.length === 0) throw new InputError('the table has a header but no rows', table.file);

  const rejected: Imported['rejected'] = [];
  const kept = new Set<Row>();
  for (const row of table.rows) {
    const where = `${table.file}:${row.line}`;
    if (row.cells.slice(table.header.cells.length).some((cell) => cell.trim() !== '')) {
      throw new InputError(
        `the row has ${row.cells.length} cells and the header ${table.header.cells.length}. Put quotation marks around a cell that holds the separator`,
        where,
      );
    }
    const why = cellAt(row, idAt) === '' ? 'the row names no person' : reader.fault(row);
    if (why) rejected.push({ where, why });
    else kept.add(row);
  }
  if (kept.size === 0) throw new InputError(`no row can be used. The first: ${rejected[0].why}`, rejected[0].where);

  const people = [...groupBy(table.rows, (row) => cellAt(row, idAt))].flatMap(([person, rows]) => {
    const useful = rows.filter((row) => kept.has(row));
    if (person === '') return [];
    const input: PersonInput = { person, source, ...(useful.length > 0 && reader.read(useful, person)) };
    for (const row of rows) columns.fill(input, row);
    return useful.length > 0 || input.rating ? [input] : [];
  });
  const mapped = [...columns.mapped, ...texts, ...(findColumn(table, idName) >= 0 ? [idName] : [])];
  return { kind: reader.kind, read: table.rows.length, people, rejected, warnings, mapped };
}

function rowReader(
  table: Table,
  source: string,
  texts: string[],
  describesPeople: boolean,
  options: InputOptions,
): RowReader {
  if (texts.length > 0) return answerReader(table, source, texts);
  if (findColumn(table, 'cause', 'effect') >= 0) return linkReader(table);
  if (describesPeople) return { kind: 'people', fault: () => undefined, read: () => ({}) };
  throw missingColumn(
    table,
    options.textColumns?.[0] ?? 'text',
    "Name the column of people's words with --text-column, or columns about them with --attribute. A table of links needs cause, effect and weight",
  );
}

function answerReader(table: Table, source: string, texts: string[]): RowReader {
  const questionAt = findColumn(table, 'question');
  const columns = texts.map((name) => findColumn(table, name));
  // A survey export has the question as its column's heading.
  const heading = (column: number): string =>
    /\s.*\s/.test(cellAt(table.header, column)) ? cellAt(table.header, column) : '';
  const answers = (row: Row): { question: string; text: string }[] =>
    columns
      .map((column) => ({ question: cellAt(row, questionAt) || heading(column), text: cellAt(row, column) }))
      .filter(({ text }) => text !== '');
  return {
    kind: 'answers',
    fault: (row) => (answers(row).length === 0 ? 'the text is empty' : undefined),
    read: (rows, person) => ({ document: documentOfAnswers(source, person, rows.flatMap(answers)) }),
  };
}

function linkReader(table: Table): RowReader {
  const [causeAt, effectAt, weightAt] = ['cause', 'effect', 'weight'].map((name) => {
    if (findColumn(table, name) < 0) throw missingColumn(table, name);
    return findColumn(table, name);
  });
  const link = (row: Row): DrawnLink => {
    const cell = cellAt(row, weightAt);
    const hasStrength = cell !== '+' && cell !== '-';
    const rating = parseNumber(hasStrength ? cell : `${cell}1`);
    if (!(Math.abs(rating) <= 1))
      throw new InputError(`the weight "${cell}" is not a number from -1 to 1`, `${table.file}:${row.line}`);
    return { cause: cellAt(row, causeAt), effect: cellAt(row, effectAt), rating, hasStrength };
  };
  return {
    kind: 'links',
    fault: (row) => {
      const blank = [causeAt, effectAt, weightAt].find((column) => cellAt(row, column) === '');
      return blank === undefined ? undefined : `the ${cellAt(table.header, blank).toLowerCase()} is empty`;
    },
    read: (rows) => ({ drawn: rows.map(link) }),
  };
}
