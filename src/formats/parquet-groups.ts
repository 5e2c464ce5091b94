import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import type { Cell } from './csv-line.js';

const TYPES = { text: 'STRING', number: 'DOUBLE', integer: 'INT32', boolean: 'BOOLEAN' } as const;

/** Writes a Parquet file one row group at a time. Every column may hold nulls. */
export function parquetGroups(
  columns: readonly { name: string; type: keyof typeof TYPES }[],
  write: (bytes: Uint8Array) => void,
): { writeGroup(rows: Cell[][]): void; finish(): void } {
  const writer = new ByteWriter();
  const columnData = columns.map(({ name, type }) => ({ name, type: TYPES[type], data: [], nullable: true }));
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }) });
  // The writer counts its place in the file apart from its place in the buffer, so the buffer can be used again.
  const drain = (): void => {
    write(writer.getBytes());
    writer.index = 0;
  };
  return {
    writeGroup(rows) {
      const group = columns.map(({ name }, column) => ({ name, data: rows.map((row) => row[column]) }));
      file.write({ columnData: group, rowGroupSize: rows.length });
      drain();
    },
    finish() {
      file.finish();
      drain();
    },
  };
}
