import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A path in the outside data. Without the data, the benchmark says that it is skipped and ends. */
export function dataPath(...parts: string[]): string {
  const path = join(resolve(process.env.MINDS_DATA ?? '../shared/data'), ...parts);
  if (existsSync(path)) return path;
  console.error(`Skipped: ${path} is missing. Set MINDS_DATA to the data folder.`);
  return process.exit(process.env.MINDS_REQUIRE_DATA ? 1 : 0);
}
