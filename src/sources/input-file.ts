import { InputError } from '../core/errors.js';
import { decodeText, wideEncoding } from './decode-text.js';
import { importTable, KNOWN_COLUMNS } from './import-table.js';
import type { Imported, InputOptions } from './person-input.js';
import { columnKey, readTable, type Table } from './table.js';
import { importTranscript } from './transcript.js';

/** A file to build from, wherever it is kept. */
export interface InputFile {
  /** As the researcher named it, for messages. */
  path: string;
  /** What quotes cite: the file's name, with its folder if another input has the same name. */
  source: string;
  /** The first few thousand bytes. */
  head(): Uint8Array;
  bytes(): Uint8Array;
  /** UTF-8 lines, for files too large to hold. */
  lines(): AsyncIterable<string>;
}

export function isAgentFile(file: InputFile): boolean {
  const head = file.head();
  return (
    /\.(jsonl|ndjson)$/i.test(file.path) || new TextDecoder(wideEncoding(head)).decode(head).trimStart().startsWith('{')
  );
}

export function fileLines(file: InputFile): AsyncIterable<string> | Iterable<string> {
  return wideEncoding(file.head()) ? decodeText(file.bytes(), file.path).text.split(/\r?\n/) : file.lines();
}

/** The table in a delimited text file or a workbook. `expectedColumns` tell its header from any title above it. */
export async function tableOf(file: InputFile, expectedColumns: readonly string[]): Promise<Table> {
  return readTable(decodeText(file.bytes(), file.path).text, file.path, expectedColumns);
}

/** Reads a table or a transcript, whichever the file is. */
export async function importFile(file: InputFile, options: InputOptions): Promise<Imported> {
  const { text, guessed } = decodeText(file.bytes(), file.path);
  if (text.trim() === '') throw new InputError('the file is empty', file.path);
  const named = [options.idColumn, options.stanceColumn, options.weightColumn, ...(options.textColumns ?? [])];
  const expected = [...KNOWN_COLUMNS, ...named.filter((name) => name !== undefined)];
  const person = file.source.replace(/^.*\//, '').replace(/\.[^.]+$/, '');
  const imported =
    /\.(csv|tsv)$/i.test(file.path) || hasHeader(text, expected)
      ? importTable(readTable(text, file.path, expected), file.source, options)
      : importTranscript(text, file.path, file.source, person, options.interviewers);
  if (guessed) imported.warnings.push(`${file.path} is not UTF-8, and was read as ${guessed}`);
  return imported;
}

function hasHeader(text: string, expected: string[]): boolean {
  const wanted = new Set(expected.map(columnKey));
  const known = (line: string): string[] =>
    line.split(/[,;\t]/).filter((cell) => wanted.has(columnKey(cell.replaceAll('"', ''))));
  return text
    .slice(0, 20_000)
    .split(/[\r\n]+/, 10)
    .some((line) => known(line).length > 1);
}
