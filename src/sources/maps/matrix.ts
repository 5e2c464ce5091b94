import { InputError } from '../../core/errors.js';
import { cellAt, columnKey, isMissing, nameAt, parseNumber, type Row, type Table } from '../table.js';
import { type Sheet, TITLE_ROWS } from '../tables/sheet.js';
import { linkRating, parseLinkRating, type RawLink } from './link-rating.js';

/** The sheet as an adjacency matrix, if the names down its first column come again along a row at the top. */
export function matrixOf({ file, rows: all }: Sheet): Table | undefined {
  for (const [index, top] of all.slice(0, TITLE_ROWS).entries()) {
    const columns = new Set(top.cells.map(columnKey).filter((key) => key !== ''));
    const rows = all.slice(index + 1);
    if (columns.size < 2 || rows.length > 2 * columns.size + TITLE_ROWS) continue;
    const names = new Set(rows.map((row) => columnKey(cellAt(row, 0))).filter((key) => key !== ''));
    const shared = [...names].filter((name) => columns.has(name));
    const isWhole = shared.length === names.size && shared.length >= columns.size - 1;
    const inWords = shared.some((name) => Number.isNaN(parseNumber(name)));
    if (shared.length < 2 || !(isWhole || (inWords && 2 * shared.length > Math.min(names.size, columns.size - 1))))
      continue;
    // R leaves out the corner cell.
    const noCorner =
      names.has(columnKey(top.cells[0])) && rows.some(({ cells }) => cells.length === top.cells.length + 1);
    const header = noCorner ? { ...top, cells: ['', ...top.cells] } : top;
    // Numbers also come again by chance, in a table's ids and its data, so as labels they must be the first full row.
    const isFirst = all.slice(0, index).every(({ cells }) => cells.filter((cell) => cell.trim() !== '').length < 2);
    if ((inWords || isFirst) && holdsRatings(header, rows.slice(0, TITLE_ROWS))) return { file, header, rows };
  }
  return undefined;
}

/** A table of links repeats its names too, but has a second column of them. */
function holdsRatings(header: Row, rows: Row[]): boolean {
  const isName = (cell: string): boolean => !isMissing(cell) && !parseLinkRating(cell);
  return header.cells.every(
    (_, column) => column === 0 || 2 * rows.filter((row) => isName(cellAt(row, column))).length <= rows.length,
  );
}

/** A row is a cause and a column an effect, each known by its label. A blank or a zero is no link. */
export function matrixLinks({ file, header, rows }: Table): RawLink[] {
  const effects = header.cells.map((_, column) => (column === 0 ? '' : nameAt(header, column)));
  refuseRepeats(effects, () => `${file}:${header.line}`, 'columns');
  refuseRepeats(
    rows.map((row) => nameAt(row, 0)),
    (index) => `${file}:${rows[index].line}`,
    'rows',
  );
  const spelling = new Map(effects.map((effect) => [columnKey(effect), effect]));
  return rows.flatMap((row: Row) => {
    const cause = spelling.get(columnKey(nameAt(row, 0))) ?? nameAt(row, 0);
    const where = `${file}:${row.line}`;
    return row.cells.flatMap((_, column): RawLink[] => {
      const [cell, effect = ''] = [cellAt(row, column), effects[column]];
      if (column === 0 || isMissing(cell) || cell === '0' || (cause === effect && /^[-–—x]$/i.test(cell))) return [];
      if (cause === '' || effect === '')
        throw new InputError(`"${cell}" is in a ${cause === '' ? 'row' : 'column'} that has no label`, where);
      const rating = linkRating(cell, `${where}, column "${effect}"`);
      const number = Number.isNaN(parseNumber(cell.replace('%', ''))) ? undefined : { where };
      return rating.rating === 0 ? [] : [{ cause, effect, ...rating, ...(number && { number }) }];
    });
  });
}

function refuseRepeats(labels: string[], where: (index: number) => string, what: string): void {
  const seen = new Set<string>();
  for (const [index, label] of labels.entries()) {
    if (label !== '' && seen.has(columnKey(label)))
      throw new InputError(`two ${what} are labelled "${label}"`, where(index));
    seen.add(columnKey(label));
  }
}
