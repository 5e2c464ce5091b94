import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { loadEmbedder } from '../../../src/adapters/embeddings/load-embedder.js';
import { modelFile } from '../../../src/adapters/embeddings/model-file.js';
import { RunError } from '../../../src/core/errors.js';

let home = '';
let server: Server;
let answer: (response: ServerResponse) => void;
let asked = [];

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'minds-hub-'));
  asked = [];
  answer = (response) => response.end('weights');
  server = createServer((request, response) => {
    asked.push(request.url);
    answer(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`);
  vi.stubEnv('HF_HOME', home);
  vi.stubEnv('HF_HUB_CACHE', '');
  vi.stubEnv('HF_HUB_OFFLINE', '');
});

afterEach(() => {
  vi.unstubAllEnvs();
  server.closeAllConnections();
  server.close();
  rmSync(home, { recursive: true });
});

it('downloads once, then works offline', async () => {
  const progress = vi.fn();
  expect(String(await modelFile('a/b', 'c.onnx', progress))).toBe('weights');
  expect(progress).toHaveBeenLastCalledWith({ task: 'Downloading a/b', done: 7, total: 7 });
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  expect(String(await modelFile('a/b', 'c.onnx'))).toBe('weights');
  await expect(modelFile('a/b', 'other')).rejects.toThrow('HF_HUB_OFFLINE');
  expect(asked).toEqual(['/a/b/resolve/main/c.onnx']);
});

it("uses another client's copy in HF_HUB_CACHE", async () => {
  vi.stubEnv('HF_HUB_CACHE', home);
  for (const folder of ['refs', 'snapshots/abc']) mkdirSync(join(home, 'models--a--b', folder), { recursive: true });
  writeFileSync(join(home, 'models--a--b/refs/main'), 'abc');
  writeFileSync(join(home, 'models--a--b/snapshots/abc/c.onnx'), 'theirs');
  expect(String(await modelFile('a/b', 'c.onnx'))).toBe('theirs');
});

it.each([
  ['a missing file', (response) => response.writeHead(404).end(), /404/],
  ['a sign-in page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'), /web page/],
  [
    'half a file',
    (response) => response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()),
    /download/,
  ],
  ['silence', () => {}, /no answer for 5 seconds/],
])('says why, and keeps nothing, after %s', { timeout: 30_000 }, async (_, fault, why) => {
  answer = fault;
  const error = await loadEmbedder().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RunError);
  expect(error.message).toMatch(why);
  expect(readdirSync(home)).toEqual([]);
});

it('names the folder to delete when its files are damaged', async () => {
  await expect(loadEmbedder()).rejects.toThrow(`Delete ${home}`);
});
