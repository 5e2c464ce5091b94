import type { Cell } from '../../formats/csv-line.js';
import type { Column } from '../../formats/table-writer.js';

/** A column's name, type, meaning and value in one place, so that the codebook cannot drift from the data. */
export type Field<Item> = [
  name: string,
  type: Column['type'],
  meaning: string,
  value: (item: Item) => Cell | undefined,
];

export interface Layout<Item> {
  name: string;
  /** What one row is. */
  row: string;
  fields: Field<Item>[];
}

export const PERSON: Field<{ person: string }> = ['person', 'text', "The person's id", ({ person }) => person];
