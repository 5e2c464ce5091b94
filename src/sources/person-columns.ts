import { InputError } from '../core/errors.js';
import type { InputOptions, PersonInput } from './person-input.js';
import { cellAt, findColumn, parseNumber, type Row, type Table } from './table.js';

/** Reads the columns that describe a person: their attributes, survey weight and rating. */
export interface PersonColumns {
  mapped: string[];
  fill(input: PersonInput, row: Row): void;
}

export function personColumns(table: Table, options: InputOptions, warnings: string[]): PersonColumns {
  const position = (name: string | undefined): number => (name === undefined ? -1 : findColumn(table, name));
  const attributes = (options.attributes ?? [])
    .filter((name) => position(name) >= 0)
    .map((name) => ({ name, column: position(name) }));
  const [weightAt, stanceAt] = [position(options.weightColumn), position(options.stanceColumn)];
  const { scale } = options;
  if (stanceAt >= 0 && !scale) {
    throw new InputError(
      `give the scale of "${options.stanceColumn}" with --scale MIN..MAX`,
      `${table.file}:${table.header.line}`,
    );
  }

  const fill = (input: PersonInput, row: Row): void => {
    const where = `${table.file}:${row.line}`;
    const agreed = <Value>(name: string, earlier: Value | undefined, value: Value): Value => {
      if (earlier === undefined || earlier === value) return value;
      throw new InputError(`person "${input.person}" has two values for "${name}": "${earlier}" and "${value}"`, where);
    };
    for (const { name, column } of attributes) {
      const level = cellAt(row, column);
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
    if (cell !== '' && scale) {
      const share = (parseNumber(cell) - scale[0]) / (scale[1] - scale[0]);
      if (share >= 0 && share <= 1)
        input.rating = { share, cell: agreed(table.header.cells[stanceAt], input.rating?.cell, cell) };
      else
        warnings.push(
          `${where}: the rating "${cell}" is not on the scale ${scale.join('..')}, so it counts as no answer`,
        );
    }
  };
  const named = [options.weightColumn, options.stanceColumn, ...(options.attributes ?? [])];
  return { mapped: named.flatMap((name) => (name !== undefined && position(name) >= 0 ? [name] : [])), fill };
}
