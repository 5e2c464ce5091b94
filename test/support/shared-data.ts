import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe } from 'vitest';

const root = resolve(process.env.MINDS_DATA ?? '../shared/data');

export const dataPath = (...parts) => join(root, ...parts);

/** A suite on outside data. Without the data it skips and says so, unless MINDS_REQUIRE_DATA makes that a failure. */
export function describeWithData(name, suite) {
  if (existsSync(root)) return describe(name, suite);
  if (process.env.MINDS_REQUIRE_DATA) throw new Error(`"${name}" needs the data in ${root}: set MINDS_DATA`);
  console.warn(`Skipping "${name}": no data in ${root}. Set MINDS_DATA to run it.`);
  return describe.skip(name, () => {});
}
