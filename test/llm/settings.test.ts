import { expect, test } from 'vitest';
import { validate } from '../../src/core/validate.js';
import { contextTokensOf, isOpenAi, modelSettingsSchema, reasoningTokensOf } from '../../src/llm/settings.js';

const parse = (given) => validate(modelSettingsSchema, { name: 'm', ...given }, 'study.yaml');

test.each([
  [{ name: undefined }, 'name is missing'],
  [{ concurrency: 0 }, 'concurrency'],
  [{ maxCost: -1 }, 'maxCost'],
  [{ baseUrl: 'localhost:8080' }, 'baseUrl'],
  [{ maskNames: [' '] }, 'maskNames[0]'],
])('refuses %j', (given, message) => {
  expect(() => parse(given)).toThrow(message);
});

test.each([
  { apiKey: 'sk-made-up' },
  { apiKeyEnv: 'sk-made-up' },
  { baseUrl: 'http://me:sk-made-up@127.0.0.1/v1' },
  { baseUrl: 'http://127.0.0.1/v1?key=sk-made-up' },
])('a key in the settings is refused without being repeated: %j', (given) => {
  expect(() => parse(given)).toThrow(/^study.yaml: (?!.*sk-made-up)/);
});

test('only the exact origin counts as OpenAI', () => {
  const urls = [
    undefined,
    'https://api.openai.com/v1/',
    'http://api.openai.com/v1',
    'https://api.openai.com.example/v1',
  ];
  expect(urls.map((baseUrl) => isOpenAi(parse({ baseUrl })))).toEqual([true, true, false, false]);
});

test('another server is assumed to have the context of a default Ollama', () => {
  expect(contextTokensOf(parse({ baseUrl: 'http://127.0.0.1:11434/v1' }))).toBe(4000);
  expect(contextTokensOf(parse({ baseUrl: 'http://127.0.0.1:11434/v1', contextTokens: 9000 }))).toBe(9000);
});

test('reasoning models get room to think', () => {
  const names = ['o3-mini', 'gpt-5-mini', 'gpt-4o', 'olmo2'];
  expect(names.map((name) => reasoningTokensOf(parse({ name })))).toEqual([8000, 8000, 0, 0]);
});
