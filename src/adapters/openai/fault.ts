import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai';
import { messageOf } from '../../core/errors.js';
import { baseUrlOf, type ModelSettings } from '../../llm/settings.js';
import { keyVariable } from './api-key.js';

export interface Fault {
  /**
   * `busy`, `lost` and `unreachable` are worth retrying; a `lost` call may have been billed. `rejected`, `too long`
   * and `filtered` concern the request itself. `fatal` would meet every other request too.
   */
  kind: 'busy' | 'lost' | 'unreachable' | 'rejected' | 'too long' | 'filtered' | 'fatal';
  why: string;
  retryAfter?: string;
}

const TOO_LONG = /context.(length|size|window)|prompt is too long|too many tokens|request too large/i;
const DROPPED = /ECONNRESET|EPIPE|UND_ERR_SOCKET/;

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause !== undefined) return rootCause(error.cause);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}

export function timedOut(settings: ModelSettings): Fault {
  return { kind: 'lost', why: `no reply within ${settings.timeoutSeconds} s (timeoutSeconds)` };
}

/** Sorts what the client threw. Servers echo keys in their errors, so the text is cleaned before it goes further. */
export function faultOf(error: unknown, settings: ModelSettings, key: string | undefined): Fault {
  const url = baseUrlOf(settings);
  const clean = (text: string): string =>
    (key === undefined ? text : text.replaceAll(key, '[key]')).replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 300);
  if (error instanceof APIConnectionError) {
    const cause = error instanceof APIConnectionTimeoutError ? 'connecting timed out' : clean(rootCause(error));
    if (DROPPED.test(cause)) return { kind: 'lost', why: `the connection was dropped (${cause})` };
    return {
      kind: 'unreachable',
      why: `cannot reach ${url} (${cause}). Is the server running, and the address right?`,
    };
  }
  if (!(error instanceof APIError) || error.status === undefined) {
    return { kind: 'lost', why: `the response could not be read (${clean(rootCause(error))})` };
  }
  const { status, headers } = error;
  const said = clean(messageOf(error));
  const details = `${error.code} ${error.type} ${said}`;
  if (status === 401 || status === 403) {
    const variable = keyVariable(settings);
    const advice = variable ? `Check the key in ${variable}` : 'No key was sent: name its variable with apiKeyEnv';
    return { kind: 'fatal', why: `${url} denied access to "${settings.name}" (${status}). ${advice}` };
  }
  if (status === 402 || /insufficient_quota|billing_hard_limit/.test(details)) {
    return { kind: 'fatal', why: `the account's quota at ${url} is used up: ${said}` };
  }
  if (status < 400 || status === 404 || status === 405) {
    return { kind: 'fatal', why: `${url} does not serve "${settings.name}": ${said}. Check the name and the address` };
  }
  if (status === 413 || TOO_LONG.test(details)) return { kind: 'too long', why: `the prompt is too long: ${said}` };
  if (/content_filter|content_policy/.test(details)) return { kind: 'filtered', why: said };
  if (status === 408 || status === 409 || status === 429 || (status >= 500 && status !== 501)) {
    return { kind: 'busy', why: `the endpoint answered ${said}`, retryAfter: headers?.get('retry-after') ?? undefined };
  }
  return {
    kind: 'rejected',
    why: `the endpoint rejected the request: ${said}${error.param ? ` (${clean(error.param)})` : ''}`,
  };
}
