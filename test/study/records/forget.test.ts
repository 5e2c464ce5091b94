import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, forget, interview, openStudy, populate } from '../../../src/index.js';
import { agent, jsonLines } from '../../support/arrows.js';
import { minds, mindsJson, scratch } from '../../support/minds.js';
import { mockEndpoint } from '../../support/mock-endpoint.js';
import { modelFlags, readsSentences } from '../../support/model-replies.js';

function holders(directory, text) {
  const files = readdirSync(directory, { recursive: true }).filter((name) => statSync(join(directory, name)).isFile());
  return files.filter((name) => readFileSync(join(directory, name), 'latin1').toLowerCase().includes(text));
}

test('their words are in no byte of the study, cached replies, runs and the report included', async () => {
  const mock = await mockEndpoint(readsSentences);
  const folder = scratch({
    'ann.txt': 'Tolls reduce traffic.',
    'zebedee.txt': 'I grew up near the quokka sanctuary. Tollbooths reduce xylophones. Xylophones raise traffic.',
    'answers.csv': 'person,question,min,max,answer\nann,Good idea?,1,5,2\nzebedee,Good idea?,1,5,5\n',
  });
  const run = (...words) => mindsJson(folder, [...words, '--study', 'study']);
  await run('build', 'ann.txt', 'zebedee.txt', ...modelFlags(mock));
  await run('edit', 'zebedee', 'flip', 'xylophones', 'traffic');
  await run('ask', '--questions', 'answers.csv');
  await run('calibrate', '--answers', 'answers.csv');
  await run(
    'report',
    '--do',
    'tollbooths=high',
    '--outcome',
    'traffic',
    '--agent',
    'zebedee',
    '--out',
    'study/report.html',
  );
  await run('export', '--out', 'study/copy.jsonl');
  expect(holders(join(folder, 'study'), 'xylophone').sort()).toEqual(['copy.jsonl', 'report.html', 'study.sqlite']);

  const { outOfReach } = await run('forget', 'zebedee');
  for (const word of ['quokka', 'xylophone', 'tollbooth', 'zebedee']) {
    expect(
      holders(join(folder, 'study'), word).filter((name) => name !== 'copy.jsonl'),
      word,
    ).toEqual([]);
  }
  expect(outOfReach.join()).toMatch(/zebedee.txt.*copy.jsonl/);
  expect(await run('build')).toMatchObject({ people: 1, usage: { calls: 0 } });
  expect((await minds(folder, ['forget', 'zebedee', '--study', 'study'])).status).toBe(2);
});

test('what others borrowed from them goes', async () => {
  const rows = [
    'ann,Tolls reduce traffic.',
    'bob,Tolls reduce traffic. Traffic causes noise. Tolls raise prices.',
    'cyd,Tolls reduce traffic. Tolls raise prices.',
  ];
  const folder = scratch({ 'all.csv': ['person,text', ...rows].join('\n') });
  await build(folder, [join(folder, 'all.csv')], { topics: ['tolls'], matcher: 'words' });
  await mindsJson(folder, ['transfer', '--min-score', '0']);
  const study = openStudy(folder);
  const loans = () => [...study.agents()].flatMap(({ links }) => links.filter(({ donors }) => donors?.includes('bob')));
  const before = loans().length;
  expect(before).toBeGreaterThan(0);
  expect((await forget(study, 'bob')).borrowedLinks).toBe(before);
  expect(loans()).toEqual([]);
  expect(holders(folder, 'noise')).toEqual(['all.csv']);
  study.close();
});

test('in a grown study, the agents that stand for them go too', async () => {
  const folder = scratch({
    'a.jsonl': jsonLines([agent('ann', 'tax -> support 1'), agent('bob', 'quokka -> support 2')]),
  });
  await build(folder, [join(folder, 'a.jsonl')]);
  await populate(folder, join(folder, 'grown'), { size: 20 });
  const study = openStudy(join(folder, 'grown'));
  expect((await forget(study, 'bob')).agents).toBe(20 - study.size);
  expect(new Set([...study.agents()].map(({ derived }) => derived.from))).toEqual(new Set(['ann']));
  study.close();
  expect(holders(join(folder, 'grown'), 'quokka')).toEqual([]);
});

test('the transcript of an interview is deleted', async () => {
  const folder = scratch();
  const answers = ['Fine.'];
  const { transcript } = await interview(folder, {
    person: 'cy',
    topic: 'tolls',
    matcher: 'words',
    ask: async () => answers.shift(),
  });
  const study = openStudy(folder);
  expect((await forget(study, 'cy')).deletedFiles).toEqual([transcript]);
  study.close();
  expect(existsSync(transcript)).toBe(false);
});
