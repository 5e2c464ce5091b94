/**
 * Rakes a deliberately skewed sample of the census rows to the margins of all their adults, and grows it.
 * Employment is not raked on, so it shows whether raking mends anything else.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { randomLcg } from 'd3';
import { type Agent, build, type MarginRow, openStudy, populate, rake, type Weighting } from '../src/index.js';
import { dataPath } from './data.js';

type Row = Record<string, string>;

const SIZE = 10_000;
const AGE_BANDS = { '18-34': [18, 34], '35-54': [35, 54], '55+': [55, 200] };

const census = parse<Row>(readFileSync(dataPath('norms', 'census-sample.csv')), { columns: true });
const adults = census.filter(({ age }) => Number(age) >= 18);
const shareOf = (test: (row: Row) => boolean): number => adults.filter(test).length / adults.length;
const margins: MarginRow[] = [
  ...Object.entries(AGE_BANDS).map(([level, [low, high]]) => ({
    attribute: 'age',
    level,
    share: shareOf(({ age }) => Number(age) >= low && Number(age) <= high),
  })),
  ...['gender', 'edu', 'race'].flatMap((attribute) =>
    [...new Set(adults.map((row) => row[attribute]))].map((level) => ({
      attribute,
      level,
      share: shareOf((row) => row[attribute] === level),
    })),
  ),
];

// The young and the educated answer more often, as they do online.
const random = randomLcg(1);
const sample = adults.filter(
  ({ age, edu }) => random() < 0.06 * (Number(age) < 55 ? 2.5 : 1) * (edu === 'hs or lower' ? 1 : 2.5),
);

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`.padStart(7);

function employed(agents: Iterable<Agent>): string {
  let [working, total] = [0, 0];
  for (const { weight, attributes } of agents) {
    total += weight;
    if (attributes.employment === 'employed') working += weight;
  }
  return percent(working / total);
}

function report(title: string, { margins: fits, designEffect, effectivePeople, trimmed }: Weighting): void {
  console.log(
    `${title}: design effect ${designEffect.toFixed(2)}, effective n ${effectivePeople.toFixed(1)}, ${trimmed} trimmed`,
  );
  console.log('   before  target achieved');
  for (const { attribute, level, before, target, achieved } of fits)
    console.log(`  ${[before, target, achieved].map(percent).join(' ')}  ${attribute}: ${level}`);
}

const folder = mkdtempSync(join(tmpdir(), 'minds-census-'));
try {
  const [file, source, grown] = ['agents.jsonl', 'source', 'grown'].map((name) => join(folder, name));
  const agents = sample.map((row, index) => ({ id: `c${index}`, attributes: row, concepts: [{ id: 'view' }] }));
  writeFileSync(file, agents.map((agent) => JSON.stringify(agent)).join('\n'));
  await build(source, [file], { matcher: 'none' });
  const study = openStudy(source);
  const unraked = employed(study.agents());
  console.log(`${sample.length} of ${adults.length} adults`);
  report('Trimmed at 2', await rake(study, margins, { trim: 2 }));
  report('Trimmed at 5', await rake(study, margins));
  const truth = percent(shareOf(({ employment }) => employment === 'employed'));
  console.log(`Employed: ${unraked} unraked, ${employed(study.agents())} raked, ${truth} of all adults`);
  study.close();

  const { effectivePeople } = await populate(source, grown, { size: SIZE });
  const population = openStudy(grown);
  const counted = [...population.agents()];
  population.close();
  const gaps = margins
    .filter(({ attribute }) => attribute !== 'age')
    .map(({ attribute, level, share }) =>
      Math.abs(share - counted.filter(({ attributes }) => attributes[attribute] === level).length / SIZE),
    );
  console.log(
    `Grown to ${SIZE}: effective n ${effectivePeople.toFixed(1)}; head counts by gender, education and race are within ${(100 * Math.max(...gaps)).toFixed(2)} points of their targets`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
