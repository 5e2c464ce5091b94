import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { serve } from '../../src/server/serve.js';
import { tasks } from '../../src/server/tasks.js';
import { scratch } from '../support/minds.js';
import { addAgents, person, workbenchFor } from './support.js';

const outside = scratch({ 'private.yaml': 'operations: [{ op: do, concept: rent, value: high }]' });
const directory = join(outside, 'study');
const files = () => readdirSync(outside, { recursive: true }).filter((name) => !/sqlite/.test(name));
let server: Awaited<ReturnType<typeof workbenchFor>>;

beforeAll(async () => {
  server = await workbenchFor(await addAgents(directory, [person('ann'), person('bo')]), { uploadMegabytes: 1 });
});

test('it listens on loopback, and its page may load nothing from elsewhere', async () => {
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  const { status, headers } = await server.send('GET', '/');
  expect(status).toBe(200);
  const sources = headers['content-security-policy'].split('; ').flatMap((rule) => rule.split(' ').slice(1));
  expect(new Set(sources)).toEqual(new Set(["'none'", "'self'"]));
  expect(headers['cache-control']).toBe('no-store');
});

test.each([
  [{ host: 'other.test' }, 403],
  [{ host: 'localhost.other.test:80' }, 403],
  [{ origin: 'https://other.test' }, 403],
  [{ origin: 'null' }, 403],
  [{ host: 'localhost:9000', origin: 'http://localhost:9001' }, 403],
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ host: 'localhost:9000', origin: 'http://localhost:9000', 'sec-fetch-site': 'same-origin' }, 200],
])('the headers %j get %i', async (headers, status) => {
  expect((await server.send('GET', '/api/study', undefined, headers)).status).toBe(status);
  expect((await server.post('person', { person: 'ann' }, headers)).status).toBe(status);
});

test('a bad request is told its field and cause', async () => {
  const refusal = async (task, input) => {
    const { status, body } = await server.post(task, input);
    return `${status} ${body.error}`;
  };
  expect(await refusal('people', { page: -1 })).toMatch(/^400 page: /);
  expect(await refusal('build', { batch: 'a', codebook: join(outside, 'private.yaml') })).toMatch(/^400 .*codebook/);
  expect(await refusal('person', { person: 'anne' })).toMatch(/^400 .*"ann"/);
  expect(await refusal('constructor', {})).toMatch(/^404/);
  expect(await refusal('person', { person: 'a'.repeat(2 ** 20) })).toMatch(/^413/);
  expect((await server.send('POST', '/api/study', '{', { 'content-type': 'application/json' })).status).toBe(400);
  expect((await server.send('POST', '/api/study', '{}', { 'content-type': 'text/plain' })).status).toBe(415);
});

test.each(['../x.txt', 'a/../../../x.txt', join(outside, 'x.txt'), '..\\x.txt', 'C:x.txt', 'a//b.txt', 'a\0.txt', ''])(
  'an upload named %j is refused',
  async (name) => {
    const before = files();
    expect((await server.upload('a', name, 'words')).status).toBe(400);
    expect(files()).toEqual(before);
  },
);

test('no route reads or writes a path outside the study', async () => {
  const words = await server.post('compile', { words: join(outside, 'private.yaml') });
  expect(words.status).toBe(400);
  await server.upload(
    'answers',
    'a.csv',
    `person,question,min,max,answer,scenario\nann,support,0,1,1,${join(outside, 'private.yaml')}`,
  );
  expect((await server.post('validate', { batch: 'answers', name: 'a.csv' })).status).toBe(400);
  expect((await server.post('preview', { batch: '../..' })).status).toBe(400);
  expect((await server.send('DELETE', '/api/uploads/..%2F..')).status).toBe(400);
  expect((await server.send('GET', '/../private.yaml')).status).toBe(404);
  await server.post('save', { name: '../../escaped', scenario: { operations: [] } });
  expect(files().filter((name) => name.includes('escaped'))).toEqual([join('study', 'scenarios', 'escaped.yaml')]);
});

test('uploads stop at the limit, whether or not they declare their length', async () => {
  const half = Buffer.alloc(600_000, 'a');
  expect((await server.upload('big', 'one.txt', half)).status).toBe(200);
  expect((await server.upload('big', 'two.txt', half)).status).toBe(413);
  expect((await server.upload('big', 'two.txt', half, { 'transfer-encoding': 'chunked' })).status).toBe(413);
  expect(files().filter((name) => name.endsWith('two.txt'))).toEqual([]);
});

test('a port that is taken is bad input', async () => {
  await expect(serve(directory, { port: Number(new URL(server.url).port) })).rejects.toThrow(/in use/);
});

test('every route is documented', () => {
  const manual = readFileSync(new URL('../../docs/workbench.md', import.meta.url), 'utf8');
  expect(Object.keys(tasks).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('closing removes uploads that were never built', async () => {
  expect(files().some((name) => name.endsWith('one.txt'))).toBe(true);
  await server.close();
  expect(files().filter((name) => name.includes('.uploads'))).toEqual([]);
});
