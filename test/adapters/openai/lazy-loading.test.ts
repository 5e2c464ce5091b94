import { expect, test, vi } from 'vitest';
import { mockEndpoint } from '../../support/mock-endpoint.js';
import { ask, connect, echo, ok } from './fixtures.js';

const loaded = vi.hoisted(() => vi.fn());
vi.mock('openai', (original) => {
  loaded();
  return original();
});

test('the openai package loads only when the cache misses', async () => {
  const endpoint = await mockEndpoint(echo);
  const cache = { get: () => '{"words":"hello"}', put: () => {} };
  expect(await connect(endpoint, {}, { cache }).complete(ask())).toEqual(ok());
  expect(loaded).not.toHaveBeenCalled();
  await connect(endpoint).complete(ask());
  expect(loaded).toHaveBeenCalled();
});
