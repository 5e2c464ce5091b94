import { createBudget } from '../../llm/budget.js';
import { memoryCache, type ReplyCache, TRUNCATED } from '../../llm/cache.js';
import { jsonIn, parseReply } from '../../llm/parse-reply.js';
import type { LanguageModel, ModelRequest, ModelResult } from '../../llm/port.js';
import { cacheKey, prepareRequest } from '../../llm/prepare-request.js';
import { costOf, type ModelSettings } from '../../llm/settings.js';
import type { ModelUsage } from '../../study/study.js';
import type { Environment } from './api-key.js';
import type { Endpoint } from './endpoint.js';
import type { Fault } from './fault.js';
import type { Completion } from './transport.js';

export interface ConnectedModel extends LanguageModel {
  usage(): ModelUsage;
}

export interface ConnectOptions {
  /** Defaults to one that lasts as long as the connection. */
  cache?: ReplyCache;
  environment?: Environment;
  fetch?: typeof fetch;
}

type Failure = Exclude<ModelResult<never>, { status: 'ok' }>;

const CUT_OFF: Failure = { status: 'truncated', why: 'the reply was cut off at the token limit' };

/** A model at an OpenAI-compatible endpoint. Nothing is loaded or sent, and no key is read, until the cache misses. */
export function connectModel(settings: ModelSettings, options: ConnectOptions = {}): ConnectedModel {
  const { cache = memoryCache(), environment = process.env, fetch } = options;
  const budget = createBudget(settings);
  const counts = { calls: 0, cached: 0, valid: 0, invalid: 0, refused: 0, truncated: 0, failed: 0, estimated: 0 };
  let endpoint: Promise<Endpoint> | undefined;

  function onRequest(estimated: boolean): void {
    counts.calls++;
    if (estimated) counts.estimated++;
  }

  async function complete<Value>(request: ModelRequest<Value>): Promise<ModelResult<Value>> {
    const prepared = prepareRequest(request, settings);
    const key = await cacheKey(request, prepared, settings);
    const stored = cache.get(key);
    const replayed = stored === TRUNCATED ? CUT_OFF : parseReply(stored ?? '', request.schema, prepared.reveal);
    if (replayed.status === 'ok' || (replayed.status === 'truncated' && request.splittable)) {
      counts.cached++;
      return replayed;
    }
    endpoint ??= import('./endpoint.js').then(({ openEndpoint }) =>
      openEndpoint(settings, { budget, environment, fetch, onRequest }),
    );
    const outcome = await (await endpoint).call(prepared);
    const json = outcome.kind === 'completion' ? jsonIn(outcome.text) : '';
    const result = failureOf(outcome) ?? parseReply(json, request.schema, prepared.reveal);
    counts[result.status === 'ok' ? 'valid' : result.status]++;
    if (result.status === 'ok') cache.put(key, json, request.person);
    if (result.status === 'truncated' && request.splittable) cache.put(key, TRUNCATED, request.person);
    return result;
  }

  function usage(): ModelUsage {
    const { input, output } = budget.spent();
    return { ...counts, inputTokens: input, outputTokens: output, cost: costOf(settings, input, output) };
  }

  return { name: settings.name, complete, usage };
}

function failureOf(outcome: Completion | Fault): Failure | undefined {
  const refused = (words: string): Failure => ({
    status: 'refused',
    why: `the model refused: ${words.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 200)}`,
  });
  if (outcome.kind === 'filtered') return refused(outcome.why);
  if (outcome.kind === 'too long') return { status: 'truncated', why: outcome.why };
  if (outcome.kind !== 'completion') return { status: 'failed', why: outcome.why };
  if (outcome.refusal !== undefined) return refused(outcome.refusal);
  return outcome.cutOff ? CUT_OFF : undefined;
}
