import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { parquetReadObjects } from 'hyparquet';
import { expect, it } from 'vitest';
import { tableWriter } from '../../../src/formats/table-writer.js';
import { build, exportTables, openStudy, populationOf, previewInput } from '../../../src/index.js';
import { sample } from '../../sources/files.js';
import { scratch } from '../../support/minds.js';

const agent = (id, weight, attributes) => ({
  id,
  attributes,
  stances: ['support'],
  concepts: [{ id: 'rent', label: '=1+1' }, { id: 'support' }],
  links: [{ from: 'rent', to: 'support', weight, evidence: [{ quote: '-a, "b"\nc' }] }],
});
const population = populationOf([agent('007', -2, { age: 30, weight: 'heavy' }), agent('008', 1, {})]);
const scenario = { operations: [{ op: 'do', concept: 'rent', value: 'high' }] };
const csv = (folder, name) => parse(readFileSync(join(folder, `${name}.csv`)), { columns: true });
const parquet = (bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer });

it('writes tables whose every column is in the codebook, and no formula', async () => {
  const folder = scratch();
  const { tables } = await exportTables(population, folder, { format: 'csv', scenario, resamples: 0 });
  expect(tables.map(({ file }) => file).sort()).toEqual(readdirSync(folder).sort());
  for (const name of ['people', 'concepts', 'links', 'quotes', 'summary', 'results', 'traces', 'trace_links']) {
    const described = csv(folder, 'codebook').filter(({ table }) => table === name);
    expect(described.map(({ column }) => column)).toEqual(Object.keys(csv(folder, name)[0]));
  }
  expect(csv(folder, 'people')).toMatchObject([
    { person: '007', weight: '1', age: '30', attribute_weight: 'heavy' },
    { age: '' },
  ]);
  expect(csv(folder, 'concepts')[0].label).toBe("'=1+1");
  expect(csv(folder, 'links')[0]).toMatchObject({ weight: '-2', is_own: '1' });
  expect(csv(folder, 'quotes')[0]).toMatchObject({ quote: '\'-a, "b"\nc', verified: '0' });
});

it('writes typed Parquet with the words unchanged, and traces that add up to the effects', async () => {
  const folder = scratch();
  await exportTables(population, folder, { format: 'parquet', scenario, resamples: 0 });
  const names = ['people', 'quotes', 'results', 'traces', 'summary'];
  const [people, quotes, results, traces, summary] = await Promise.all(
    names.map((name) => parquet(readFileSync(join(folder, `${name}.parquet`)))),
  );
  expect(people).toMatchObject([{ person: '007', age: 30 }, { age: null }]);
  expect(quotes[0]).toMatchObject({ quote: '-a, "b"\nc', verified: false });
  // With no bias, a parent that is high adds half of its weight to the log odds.
  const effects = [-2, 1].map((weight) => 1 / (1 + Math.exp(-weight / 2)) - 0.5);
  for (const [at, effect] of effects.entries()) {
    expect(results[at].effect).toBeCloseTo(effect, 12);
    expect(traces[at].contribution + results[at].remainder).toBeCloseTo(effect, 12);
  }
  expect(summary[0].effect).toBeCloseTo((effects[0] + effects[1]) / 2, 12);
});

it.each([0, 45_000])('streams %d rows of Parquet', async (count) => {
  const chunks = [];
  const writer = await tableWriter('parquet', [{ name: 'n', type: 'integer' }], (bytes) =>
    chunks.push(Buffer.from(bytes)),
  );
  const numbers = Array.from({ length: count }, (_, n) => n);
  for (const n of numbers) writer.add([n]);
  expect(chunks).toHaveLength(Math.floor(count / 20_000));
  writer.finish();
  expect((await parquet(Buffer.concat(chunks))).map(({ n }) => n)).toEqual(numbers);
});

it('leaves nothing behind when the run fails, and points out older results', async () => {
  const folder = scratch();
  await expect(exportTables(population, folder, { format: 'csv', scenario, by: 'height' })).rejects.toThrow(/height/);
  expect(readdirSync(folder)).toEqual([]);
  await exportTables(population, folder, { format: 'csv', scenario, resamples: 0 });
  expect((await exportTables(population, folder, { format: 'csv' })).warnings[0]).toMatch(
    /results.csv.*earlier export/,
  );
});

it('joins captions to a survey, and stores no unmapped column', async () => {
  const folder = scratch({
    'in/007.vtt': sample('zoom.vtt'),
    'in/~$lock.docx': 'x',
    'in/survey.csv': 'ID;tenure;mail\n007;renter;ada@example.org\n',
  });
  const directory = join(folder, 'study');
  const { rejected } = await build(directory, [join(folder, 'in')], {
    interviewers: ['Sam'],
    attributes: ['tenure'],
    matcher: 'words',
  });
  const study = openStudy(directory);
  await exportTables(study, folder, { format: 'csv' }).finally(() => study.close());
  expect(rejected).toHaveLength(1);
  expect(csv(folder, 'people')).toMatchObject([{ person: '007', tenure: 'renter' }]);
  expect(csv(folder, 'quotes')).toContainEqual(
    expect.objectContaining({ quote: expect.stringContaining('would cut traffic'), verified: '1' }),
  );
  for (const entry of readdirSync(directory, { withFileTypes: true }).filter((found) => found.isFile()))
    expect(readFileSync(join(directory, entry.name)).includes('example.org')).toBe(false);
});

it('previews a file that cannot be built yet', async () => {
  const folder = scratch({ 'q.csv': sample('qualtrics.csv'), 'z.vtt': sample('zoom.vtt') });
  const survey = await previewInput(join(folder, 'q.csv'));
  expect([survey.kind, survey.columns[7], survey.questions[7], survey.rows[1][7]]).toEqual([
    'table',
    'Q1',
    'Do you want a tram?',
    'Strongly agree',
  ]);
  expect(survey.problem).toMatch(/--text-column/);
  expect(await previewInput(join(folder, 'q.csv'), { textColumns: ['Q2'] })).toMatchObject({
    kind: 'answers',
    people: 2,
    problem: null,
  });
  expect((await previewInput(join(folder, 'z.vtt'))).speakers).toEqual(['Sam Ortiz', 'Ada Lind']);
});
