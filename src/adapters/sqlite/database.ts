import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { InputError, messageOf, RunError } from '../../core/errors.js';

export type Database = DatabaseSyncInstance;

/** Entry n takes a store from format n to n + 1. A released entry never changes. */
const MIGRATIONS = [
  `CREATE TABLE people (id TEXT PRIMARY KEY, weight REAL NOT NULL, attributes TEXT NOT NULL, packed BLOB NOT NULL) WITHOUT ROWID;
   CREATE TABLE agents (id TEXT PRIMARY KEY, imported INTEGER NOT NULL, agent TEXT NOT NULL);
   CREATE TABLE tallies (fact TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
   CREATE TABLE inputs (person TEXT NOT NULL, source TEXT NOT NULL, input TEXT NOT NULL, reading TEXT, PRIMARY KEY (person, source));
   CREATE TABLE edits (id INTEGER PRIMARY KEY, person TEXT NOT NULL, edit TEXT NOT NULL);
   CREATE INDEX edits_by_person ON edits (person);
   CREATE TABLE notes (kind TEXT NOT NULL, person TEXT NOT NULL, key TEXT NOT NULL, note TEXT NOT NULL, PRIMARY KEY (kind, person, key));
   CREATE TABLE records (name TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE replies (key TEXT PRIMARY KEY, person TEXT, reply TEXT NOT NULL);
   CREATE TABLE vectors (model TEXT NOT NULL, phrase TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (model, phrase));`,
];

/** "Mind", in the file's header. */
const APPLICATION_ID = 0x4d696e64;
const WAIT_MS = 15_000;

/** Opens a study's database, bringing it up to this version's format. A newer one is refused untouched. */
export function openDatabase(file: string): Database {
  let database: Database | undefined;
  try {
    database = new DatabaseSync(file, { timeout: WAIT_MS });
    if (formatOf(database, file) < MIGRATIONS.length) migrate(database, file);
    database.exec('PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536');
    return database;
  } catch (error) {
    database?.close();
    throw explained(error, file);
  }
}

function formatOf(database: Database, file: string): number {
  const format: number = database.prepare('PRAGMA user_version').get().user_version;
  if (format > MIGRATIONS.length) {
    throw new InputError(
      `the study has format ${format}, from a newer version of Causal Minds. This one reads up to ${MIGRATIONS.length}: upgrade to open it`,
      file,
    );
  }
  return format;
}

function migrate(database: Database, file: string): void {
  // Large pages keep a packed agent from spilling into overflow pages, which would slow every scan.
  database.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
  for (const step of MIGRATIONS.slice(formatOf(database, file))) database.exec(step);
  database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`);
}

/** SQLite's errors that a researcher can act on, in their terms. */
export function explained(error: unknown, file: string): unknown {
  if (error instanceof InputError || error instanceof RunError) return error;
  const message = messageOf(error);
  if (/database is locked/i.test(message))
    return new RunError(`${file}: another command is writing to this study. Wait for it, then try again`);
  if (/disk is full|disk I\/O/i.test(message))
    return new RunError(`${file}: could not write (${message}). Free some space and try again`);
  if (/readonly database/i.test(message)) return new RunError(`${file}: the study is read-only`);
  if (/not a database|malformed/i.test(message))
    return new InputError(`this is not a study's database, or it is damaged (${message})`, file);
  return error;
}
