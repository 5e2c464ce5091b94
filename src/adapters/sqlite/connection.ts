import { type Database, explained, openDatabase } from './database.js';

type Value = string | number | Uint8Array | null;
type Statement = ReturnType<Database['prepare']>;

/** A database with its prepared statements. Rows come back as arrays, in the order of the columns selected. */
export class Connection {
  private readonly database: Database;
  private readonly statements = new Map<string, Statement>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly file: string) {
    this.database = openDatabase(file);
  }

  run(sql: string, ...values: Value[]): void {
    try {
      this.statement(sql).run(...values);
    } catch (error) {
      throw explained(error, this.file);
    }
  }

  rows<Row extends Value[]>(sql: string, ...values: Value[]): Row[] {
    try {
      return this.statement(sql).all(...values);
    } catch (error) {
      throw explained(error, this.file);
    }
  }

  /** The first column of the first row, read as JSON. */
  json<Stored>(sql: string, ...values: Value[]): Stored | undefined {
    const [row] = this.rows<[string]>(sql, ...values);
    return row && JSON.parse(row[0]);
  }

  /** Streams rows from one snapshot of the database, whatever other processes write meanwhile. */
  *stream<Row extends Value[]>(sql: string): Generator<Row> {
    const statement = this.database.prepare(sql);
    statement.setReturnArrays(true);
    yield* statement.iterate();
  }

  /** Runs after any transaction that this connection has in hand. `settle` is called just before the commit. */
  transaction<Result>(work: () => Result | Promise<Result>, settle: (committing: boolean) => void): Promise<Result> {
    const turn = this.queue.then(async () => {
      this.run('BEGIN IMMEDIATE');
      try {
        const result = await work();
        settle(true);
        this.run('COMMIT');
        return result;
      } catch (error) {
        settle(false);
        if (this.database.isTransaction) this.run('ROLLBACK');
        throw error;
      }
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  /** Folds in the write-ahead log and deletes it, which SQLite allows only a file's sole user. */
  leaveLog(): boolean {
    return this.attempt('PRAGMA journal_mode = DELETE');
  }

  /** The driver frees its statements, and so the file, only when they are collected. The log is emptied now. */
  close(): void {
    if (!this.database.isOpen) return;
    this.attempt('PRAGMA wal_checkpoint(TRUNCATE)');
    this.database.close();
  }

  /** Housekeeping that is not worth waiting for another process, or failing over. */
  private attempt(sql: string): boolean {
    try {
      this.database.exec(`PRAGMA busy_timeout = 0; ${sql}`);
      return true;
    } catch {
      return false;
    }
  }

  private statement(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      statement.setReturnArrays(true);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
