import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minds, mindsJson, scratch } from '../support/minds.js';
import { completion, mockEndpoint, outOfQuota, refusal } from '../support/mock-endpoint.js';
import { modelFlags, readsSentences, SAID } from '../support/model-replies.js';

test('one bad reply sets one person aside, a rerun does only that one, and a rebuild needs no server', async () => {
  let refusing = true;
  const mock = await mockEndpoint((call) =>
    refusing && call.user.includes('prices') ? refusal() : readsSentences(call),
  );
  const folder = scratch({ 'said.csv': SAID });
  const first = await minds(folder, ['build', 'said.csv', '--json', ...modelFlags(mock)]);
  expect(first.status).toBe(1);
  expect(JSON.parse(first.stdout)).toMatchObject({
    people: 2,
    readers: { 'llm:mock': 2 },
    rejected: [{ where: 'said.csv (bob)' }],
  });

  refusing = false;
  expect(await mindsJson(folder, ['build', 'said.csv'])).toMatchObject({
    people: 3,
    origins: { stated: 3 },
    usage: { cached: 2 },
  });
  expect(mock.calls).toHaveLength(4);
  await mock.close();
  expect(await mindsJson(folder, ['build'])).toMatchObject({ people: 3, usage: { calls: 0, cached: 3 } });
});

test('when the quota runs out, finished people are kept and the offline reader is not used', async () => {
  const mock = await mockEndpoint((call, index) => (index === 0 ? readsSentences(call) : outOfQuota()));
  const folder = scratch({ 'said.csv': SAID });
  const { status, stderr } = await minds(folder, ['build', 'said.csv', '--concurrency', '1', ...modelFlags(mock)]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/quota/)]);
  expect(await mindsJson(folder, ['simulate', '--outcome', 'traffic'])).toMatchObject({
    people: 1,
    readers: { 'llm:mock': 1 },
  });
});

test('an invented quote makes no stated link', async () => {
  const mock = await mockEndpoint(() => readsSentences({ user: 'Trams reduce noise.' }));
  const result = await mindsJson(scratch({ 'said.csv': SAID }), ['build', 'said.csv', ...modelFlags(mock)]);
  expect(result.origins).toEqual({ assumed: 3 });
  expect(result.quotes).toEqual({ given: 3, unfound: 3 });
});

test('a dry run shows the masked text, and sends and writes nothing', async () => {
  const mock = await mockEndpoint(readsSentences);
  const folder = scratch({
    'said.csv': 'person,text\nann,Ask Mira Okafor at mira@example.org. Tolls reduce traffic.\n',
    'names.txt': 'Mira Okafor\n',
  });
  const { stdout } = await minds(folder, [
    'build',
    'said.csv',
    '--dry-run',
    '--mask-names',
    'names.txt',
    '--input-price',
    '1',
    '--output-price',
    '2',
    ...modelFlags(mock),
  ]);
  expect(stdout).toMatch(/Tolls reduce traffic[\s\S]*Cost +\d.* to \d/);
  expect(stdout).not.toMatch(/mira/i);
  expect(mock.requests).toEqual([]);
  expect(['study.yaml', 'study.sqlite'].some((name) => existsSync(join(folder, name)))).toBe(false);
});

test('a key and an address that merely lie in the environment send nothing', async () => {
  const mock = await mockEndpoint(readsSentences);
  const env = { OPENAI_API_KEY: 'unused', OPENAI_BASE_URL: mock.baseUrl };
  expect(
    (await mindsJson(scratch({ 'said.csv': SAID }), ['build', 'said.csv', '--matcher', 'words'], { env })).readers,
  ).toEqual({ rules: 3 });
  expect(mock.requests).toEqual([]);
});

test('the demo can be read by a model, even one that finds little', async () => {
  const mock = await mockEndpoint(({ user }) => {
    const quote = /\w+ \w+ traffic/.exec(user)?.[0];
    const link = {
      quote,
      cause: 'upzoning',
      sign: 'increases',
      effect: 'traffic',
      strength: 'weak',
      effectKind: 'risk',
      effectIs: 'bad',
    };
    return completion({ motifs: [], links: quote ? [link] : [], values: [], positions: [] });
  });
  const { build, simulation } = await mindsJson(scratch(), ['demo', ...modelFlags(mock)]);
  expect(build.readers).toEqual({ 'llm:mock': 24 });
  expect(simulation.reached).toBeGreaterThan(0);
});
