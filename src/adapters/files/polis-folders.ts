import { basename, dirname, resolve } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import type { InputFile } from '../../sources/input-file.js';
import type { PolisFolder } from '../../sources/polis.js';

const STATEMENTS = /^comments\.csv$/i;
const VOTES = /^participants?-votes\.csv$/i;
/** The rest of an export, which repeats or summarises those two. */
const EXTRAS = /^(?:summary|votes|stats-history|comment-groups)\.csv$|\.(?:md|txt)$/i;

/** Takes Polis exports out of a list of files. `unused` are the other files that come with them. */
export function findPolisFolders(found: readonly InputFile[]): {
  consultations: PolisFolder[];
  files: InputFile[];
  unused: InputFile[];
} {
  const consultations: PolisFolder[] = [];
  const taken = new Set<InputFile>();
  const unused: InputFile[] = [];
  for (const [folder, files] of groupBy(found, ({ path }) => dirname(resolve(path)))) {
    const named = (pattern: RegExp): InputFile[] => files.filter(({ path }) => pattern.test(basename(path)));
    const [[statements], [votes, ...spare]] = [named(STATEMENTS), named(VOTES)];
    if (!votes) continue;
    if (!statements) throw new InputError('Polis votes need the comments.csv that came with them', votes.path);
    consultations.push({ statements: { ...statements, source: `${basename(folder)}/comments.csv` }, votes });
    unused.push(...spare, ...named(EXTRAS));
    for (const file of [statements, votes, ...unused]) taken.add(file);
  }
  return { consultations, files: found.filter((file) => !taken.has(file)), unused };
}
