import { groupBy } from '../../core/collections.js';
import { LINK_COLUMNS, linkEnds, linkReader } from '../maps/link-table.js';
import type { Imported, InputOptions, PersonInput } from '../person-input.js';
import {
  cellAt,
  checkWidths,
  findColumn,
  findColumns,
  missingColumn,
  nameAt,
  type Row,
  type Table,
  TOTAL,
} from '../table.js';
import { interviewerTest, unclearInterviewer } from '../transcripts/speakers.js';
import { answerReader } from './answer-reader.js';
import { personColumns } from './person-columns.js';
import { unusableResponse } from './qualtrics.js';
import type { RowReader } from './row-reader.js';

const ID_COLUMNS = [
  'person',
  'response',
  'participant',
  'respondent',
  'interviewee',
  'user',
  'expert',
  'stakeholder',
  'subject',
  'agent',
  'map',
].flatMap((name) => [`${name} id`, `${name}id`, ...(/^(response|subject|agent)$/.test(name) ? [] : [name])]);

/** The names by which a table's header is recognised. */
export function expectedColumns({
  idColumn,
  stanceColumn,
  weightColumn,
  signColumn,
  textColumns = [],
  attributes = [],
}: InputOptions): string[] {
  const named = [idColumn, stanceColumn, weightColumn, signColumn, ...textColumns, ...attributes];
  return [
    ...ID_COLUMNS,
    'id',
    'speaker',
    'text',
    'question',
    ...LINK_COLUMNS,
    ...named.filter((name) => name !== undefined),
  ];
}

/** A table of what people said, of links that they drew, or only of their attributes. Links with no person column are `owner`'s. */
export function importTable(table: Table, source: string, owner: string, options: InputOptions): Imported {
  const warnings: string[] = [];
  const has = (name: string | undefined): name is string => name !== undefined && findColumns(table, name).length > 0;
  const texts = (options.textColumns ?? ['text']).filter(has);
  const ends = options.textColumns && texts.length > 0 ? undefined : linkEnds(table);
  // In a table of links, a column named only "id" numbers the links.
  const idName = [options.idColumn, 'person', ...ID_COLUMNS, ends ? undefined : 'id'].find(has);
  const [found, lacking] = has('cause') ? ['cause', 'effect'] : ['effect', 'cause'];
  if (!ends && texts.length === 0 && has(found) && has('weight')) throw missingColumn(table, lacking);
  if (idName === undefined && !ends) {
    const advice =
      'Name the one that identifies people with --id-column. A matrix needs the same labels on its rows and columns';
    throw missingColumn(table, options.idColumn ?? 'person', advice);
  }
  const idAt = idName === undefined ? -1 : findColumn(table, idName);
  const personOf = (row: Row): string => (idAt < 0 ? owner : nameAt(row, idAt));
  if (idAt >= 0 && idName !== options.idColumn && idName !== 'person' && !table.headings)
    warnings.push(
      `${table.file}: people are told apart by "${cellAt(table.header, idAt)}". To use another column, pass --id-column`,
    );

  const links = ends && linkReader(table, ends, options);
  const weighsLinks =
    links && has(options.weightColumn) && findColumn(table, options.weightColumn) === links.strengthAt;
  if (weighsLinks)
    warnings.push(`${table.file}: "${options.weightColumn}" holds the links' weights, not survey weights`);
  const columns = personColumns(table, weighsLinks ? { ...options, weightColumn: undefined } : options);
  const { asked, questions } = interviewerRows(table, links ? [] : texts, idAt, options);
  const reader =
    links ?? (texts.length > 0 ? answerReader(table, source, texts, asked) : peopleReader(table, columns.any, options));
  checkWidths(table);

  const unusable = table.headings ? unusableResponse(table.header, options.keepUnfinished) : () => undefined;
  const rejected: Imported['rejected'] = [];
  const [responses, kept] = [[] as Row[], new Set<Row>()];
  for (const row of table.rows.filter((candidate) => !questions.has(candidate))) {
    const isTotal = idAt >= 0 && TOTAL.test(personOf(row));
    const excluded =
      unusable(row) ?? (personOf(row) === '' ? 'the row names no person' : isTotal ? 'a row of totals' : undefined);
    const why = excluded ?? reader.fault(row);
    if (!excluded) responses.push(row);
    if (why) rejected.push({ where: `${table.file}:${row.line}`, why });
    else kept.add(row);
  }
  const people = [...groupBy(responses, personOf)].flatMap(([person, rows]) => {
    const useful = rows.filter((row) => kept.has(row));
    const input: PersonInput = { person, source, ...(useful.length > 0 && reader.read(useful, person)) };
    for (const row of rows) columns.fill(input, row);
    return useful.length > 0 || input.rating ? [input] : [];
  });
  if (idAt < 0 && table.header.cells.length > 3 && !/\]$/.test(table.file))
    warnings.push(
      `${table.file} has no person column, so its links are all "${owner}"'s. If it has one, pass --id-column`,
    );
  const { idColumn, signColumn, stanceColumn, weightColumn, attributes = [] } = options;
  const mapped = [idColumn, signColumn, stanceColumn, weightColumn, ...attributes, ...texts].filter(has);
  return {
    kind: reader.kind,
    read: table.rows.length,
    people,
    rejected,
    warnings: [...warnings, ...columns.warnings()],
    mapped,
  };
}

function peopleReader(table: Table, describesPeople: boolean, options: InputOptions): RowReader {
  if (describesPeople) return { kind: 'people', fault: () => undefined, read: () => ({}) };
  const questions = table.header.cells.flatMap((name, at) =>
    /^Q\d/i.test(name) && table.headings?.[at] ? [`${name} is "${table.headings[at].slice(0, 60)}"`] : [],
  );
  throw missingColumn(
    table,
    options.textColumns?.[0] ?? 'text',
    `Name the column of people's words with --text-column, or columns about them with --attribute. ${questions.slice(0, 12).join('; ') || 'A table of links needs cause, effect and weight'}`,
  );
}

/** In a table of turns, the interviewer's rows are questions for the row that follows. */
function interviewerRows(
  table: Table,
  texts: string[],
  idAt: number,
  options: InputOptions,
): { asked: Map<Row, string>; questions: Set<Row> } {
  const [asked, questions] = [new Map<Row, string>(), new Set<Row>()];
  if (texts.length === 0) return { asked, questions };
  const [textAt] = findColumns(table, texts[0]);
  const speakerAt = findColumn(table, 'speaker');
  const speakerOf = (row: Row): string => nameAt(row, speakerAt >= 0 ? speakerAt : idAt);
  const asks = interviewerTest(options.interviewers, table.rows.map(speakerOf), speakerAt >= 0 && speakerAt !== idAt);
  for (const [index, row] of table.rows.entries()) {
    if (!asks(speakerOf(row))) continue;
    questions.add(row);
    if (index + 1 < table.rows.length) asked.set(table.rows[index + 1], cellAt(row, textAt));
  }
  for (const [person, rows] of groupBy(table.rows, (row) => nameAt(row, idAt))) {
    const speakers = new Set(rows.flatMap((row) => (questions.has(row) ? [] : speakerOf(row).toLowerCase() || [])));
    if (speakers.size > 1) throw unclearInterviewer([...speakers], `${table.file}, person "${person}"`);
  }
  return { asked, questions };
}
