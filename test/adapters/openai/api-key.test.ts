import { inspect } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { completion, failure, mockEndpoint } from '../../support/mock-endpoint.js';
import { ask, connect, echo } from './fixtures.js';

const KEY = 'made-up-key-123';
afterEach(() => vi.unstubAllEnvs());

/** Stands in for the network, so that nothing leaves the process. */
const fakeFetch = () => vi.fn(async () => Response.json(completion({ words: 'hello' }).body));

test('with no address the endpoint is OpenAI, whatever the environment says', async () => {
  const decoy = await mockEndpoint(echo);
  vi.stubEnv('OPENAI_BASE_URL', decoy.baseUrl);
  vi.stubEnv('OPENAI_API_KEY', KEY);
  const fetch = fakeFetch();
  await connect({}, {}, { fetch, environment: process.env }).complete(ask());
  const [url, { headers, body }] = fetch.mock.lastCall;
  expect(String(url)).toBe('https://api.openai.com/v1/chat/completions');
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.parse(body)).toMatchObject({ max_completion_tokens: 50 });
});

test("another server gets nothing of OpenAI's unless the settings name it", async () => {
  for (const name of ['OPENAI_API_KEY', 'OPENAI_ADMIN_KEY', 'OPENAI_ORG_ID', 'OPENAI_PROJECT_ID'])
    vi.stubEnv(name, KEY);
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', `x-secret: ${KEY}`);
  const endpoint = await mockEndpoint(echo);
  await connect(endpoint, {}, { environment: process.env }).complete(ask());
  expect(JSON.stringify(endpoint.requests)).not.toContain(KEY);
  await connect(endpoint, { apiKeyEnv: 'OPENAI_API_KEY' }, { environment: process.env }).complete(ask());
  expect(endpoint.calls[1].headers.authorization).toBe(`Bearer ${KEY}`);
});

test.each([undefined, '', `${KEY}\nmore`])('a missing or malformed key names its variable (%#)', async (key) => {
  const fetch = fakeFetch();
  const attempt = connect({}, {}, { fetch, environment: { OPENAI_API_KEY: key } }).complete(ask());
  await expect(attempt).rejects.toThrow(/^(?!.*made-up).*OPENAI_API_KEY/s);
  expect(fetch).not.toHaveBeenCalled();
});

test.each([400, 401, 404, 500])('a key that the server echoes in a %i is not repeated', async (status) => {
  const endpoint = await mockEndpoint(({ headers }) => failure(status, `You sent ${headers.authorization}`));
  const model = connect(endpoint, { apiKeyEnv: 'KEY', retries: 0 }, { environment: { KEY } });
  const shown = inspect(await model.complete(ask()).catch((error) => error), { depth: null });
  expect(shown).toContain(String(status));
  expect(shown).not.toContain(KEY);
});
