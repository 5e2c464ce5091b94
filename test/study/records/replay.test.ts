import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, bundle, openStudy, recordRun, verifyBundle } from '../../../src/index.js';
import { agent, jsonLines } from '../../support/arrows.js';
import { minds, mindsJson, scratch } from '../../support/minds.js';
import { mockEndpoint } from '../../support/mock-endpoint.js';
import { modelFlags, readsSentences, SAID } from '../../support/model-replies.js';

test('runs are recorded, go stale with the study, and replay from a bundle with nothing else', async () => {
  const mock = await mockEndpoint(readsSentences);
  const folder = scratch({ 'said.csv': SAID, 'what-if.yaml': 'operations: [{ op: do, concept: tolls, value: high }]' });
  const run = (...words) => mindsJson(folder, words);
  const states = async () =>
    (await run('runs')).map(({ command, stale }) => `${command} ${stale ? 'stale' : 'current'}`);
  await run('build', 'said.csv', ...modelFlags(mock));
  await run('sweep', '--outcome', 'traffic');
  await run('build', 'said.csv');
  expect(await states()).toEqual(['sweep current', 'build current']);
  await run('edit', 'ann', 'flip', 'tolls', 'traffic');
  await run('simulate', '--scenario', 'what-if.yaml', '--outcome', 'traffic', '--seed', '9', '--per-agent', 'rows.csv');
  await run('report', '--do', 'tolls=low', '--outcome', 'traffic', '--out', join(folder, 'r.html'));
  expect(await states()).toEqual(['sweep stale', 'build stale', 'simulate current', 'report current']);
  expect((await run('runs'))[2]).toMatchObject({
    seed: 9,
    inputs: [{ sha256: expect.stringMatching(/^[0-9a-f]{64}$/) }],
  });

  const elsewhere = scratch();
  await run('bundle', '--out', join(elsewhere, 'study.minds'));
  await mock.close();
  rmSync(folder, { recursive: true });
  const { verified, runs } = await mindsJson(elsewhere, ['verify', 'study.minds', '--into', 'copy']);
  expect([verified, runs.map(({ status }) => status)]).toEqual([true, ['skipped', 'same', 'same', 'same']]);
  expect(runs[2].numbers).toBeGreaterThan(2);
  expect(await mindsJson(elsewhere, ['edits', '--study', 'copy'])).toHaveLength(1);
});

test('a number that does not replay fails the check, and a path outside the bundle is never used', async () => {
  const folder = scratch({ 'a.jsonl': jsonLines([agent('p', 'tax -> support 1')]) });
  await build(folder, [join(folder, 'a.jsonl')]);
  const study = openStudy(folder);
  await recordRun(study, { command: 'simulate', arguments: ['--do=tax=high'], files: [], result: { effect: 0.9 } });
  await recordRun(study, { command: 'report', arguments: [`--out=${join(folder, 'r.html')}`], files: [], result: {} });
  bundle(study, join(folder, 'b.minds'));
  study.close();
  const { verified, runs } = await verifyBundle(join(folder, 'b.minds'));
  expect([verified, runs.map(({ status }) => status).sort()]).toEqual([false, ['different', 'skipped']]);
  expect((await minds(folder, ['verify', 'a.jsonl'])).status).toBe(2);
});
