/**
 * Scores our agents on HugAgent's released JSON Lines files (arXiv 2510.15144), which you supply. They are CC BY-NC 4.0
 * and for evaluation only: nothing here is calibrated on them, and nothing is kept.
 */
import { parseArgs } from 'node:util';
import { InputError } from '../src/index.js';
import { blind, readItems } from './hugagent/items.js';
import { respond } from './hugagent/respond.js';
import { ati, PUBLISHED, type Row, score } from './hugagent/score.js';

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string' }, 'base-url': { type: 'string' }, words: { type: 'boolean' } },
});

function line(name: string, row: Row): string {
  const percent = (share: number | null): number | null => share && 100 * share;
  const cells = [percent(row.state), percent(row.update), row.mae, percent(row.direction), ati(row)];
  return name.padEnd(24) + cells.map((cell) => (cell?.toFixed(2) ?? 'none').padStart(12)).join('');
}

try {
  const items = files.flatMap(readItems);
  if (items.length === 0)
    throw new InputError('usage: tsx eval/hugagent.ts FILE.jsonl... [--model NAME --base-url URL] [--words]');
  const shown = items.map(blind);
  const responses = await respond(shown, {
    model: { name: values.model, baseUrl: values['base-url'] },
    matcher: values.words ? 'words' : undefined,
  });
  const answered = items.map((item, at) => ({ item, response: responses.get(shown[at]) }));
  const { overall, topics } = score(answered);
  const unanswered = answered.filter(({ response }) => response === undefined).length;
  console.log(
    `${items.length} items, ${unanswered} unanswered. Agents read by ${values.model ?? 'the offline reader'}.\n`,
  );
  console.log(
    ''.padEnd(24) + ['State %', 'Update %', 'MAE', 'Direction %', 'ATI'].map((name) => name.padStart(12)).join(''),
  );
  console.log([line('Our agents', overall), ...topics.map(([topic, row]) => line(`  ${topic}`, row))].join('\n'));
  console.log(
    ['Published, with ATI recomputed:', ...Object.entries(PUBLISHED).map(([name, row]) => line(`  ${name}`, row))].join(
      '\n',
    ),
  );
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
