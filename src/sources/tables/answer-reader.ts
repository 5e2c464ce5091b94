import { documentOfAnswers } from '../document.js';
import { cellAt, findColumn, findColumns, isMissing, type Row, type Table } from '../table.js';
import type { RowReader } from './row-reader.js';

/** Rows of people's words. `asked` holds the question that an interviewer's row put before each. */
export function answerReader(table: Table, source: string, texts: string[], asked: Map<Row, string>): RowReader {
  const questionAt = findColumn(table, 'question');
  const columns = [...new Set(texts.flatMap((name) => findColumns(table, name)))];
  // A survey export has the question as its column's heading.
  const headings = columns.map((column) =>
    [table.headings?.[column] ?? '', cellAt(table.header, column)].find((heading) => /\S\s+\S+\s+\S|\?/.test(heading)),
  );
  const answers = (row: Row): { question?: string; text: string }[] =>
    columns
      .map((column, at) => ({
        question: cellAt(row, questionAt) || asked.get(row) || headings[at],
        text: cellAt(row, column),
      }))
      // Qualtrics writes -99 for a question that was seen and not answered.
      .filter(({ text }) => !isMissing(text) && text !== '-99');
  return {
    kind: 'answers',
    fault: (row) => (answers(row).length === 0 ? 'the text is empty' : undefined),
    read: (rows, person) => ({ document: documentOfAnswers(source, person, rows.flatMap(answers)) }),
  };
}
