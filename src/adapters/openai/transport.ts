import { OpenAI } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import type { Tokens } from '../../llm/budget.js';
import { baseUrlOf, type ModelSettings } from '../../llm/settings.js';
import { type Fault, faultOf, timedOut } from './fault.js';

export interface Completion {
  kind: 'completion';
  text: string;
  refusal?: string;
  cutOff: boolean;
  used?: Tokens;
}

export type Transport = (body: ChatCompletionCreateParamsNonStreaming) => Promise<Completion | Fault>;

const text = z.string().nullish();
const completionSchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: text, refusal: text }), finish_reason: text })).min(1),
  usage: z
    .object({ prompt_tokens: z.number().min(0), completion_tokens: z.number().min(0) })
    .optional()
    .catch(undefined),
});

/** Node's own fetch gives up on a silent server after this long, which a model on a CPU can exceed. */
const FETCH_PATIENCE_SECONDS = 300;

async function patientFetch(): Promise<typeof fetch> {
  const undici = await import('undici');
  const dispatcher = new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const send = undici.fetch as unknown as typeof fetch;
  return (url, init) => send(url, { ...init, dispatcher } as RequestInit);
}

/** One attempt at one call, with none of the client's own retries, logging or settings from the environment. */
export async function openTransport(
  settings: ModelSettings,
  key: string | undefined,
  givenFetch?: typeof fetch,
): Promise<Transport> {
  const send = givenFetch ?? (settings.timeoutSeconds > FETCH_PATIENCE_SECONDS ? await patientFetch() : fetch);
  const timeout = Math.ceil(settings.timeoutSeconds * 1000);
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const client = new OpenAI({
    baseURL: baseUrlOf(settings),
    apiKey: 'set below',
    maxRetries: 0,
    timeout: timeout + 1000,
    logLevel: 'off',
    // The client adds headers from the environment, and a redirect would send people's words to an unnamed host.
    fetch: (url, init) => send(url, { ...init, headers, redirect: 'manual' }),
  });
  return async (body) => {
    // The client's own timeout ends when the headers arrive; this one covers the body too.
    const signal = AbortSignal.timeout(timeout);
    try {
      // `.parse()` would lose the usage figures of a reply that is cut off.
      return completionOf(await client.chat.completions.create(body, { signal }));
    } catch (error) {
      return signal.aborted ? timedOut(settings) : faultOf(error, settings, key);
    }
  };
}

function completionOf(response: unknown): Completion | Fault {
  const parsed = completionSchema.safeParse(response);
  if (!parsed.success) return { kind: 'lost', why: 'the response is not a chat completion' };
  const { choices, usage } = parsed.data;
  const { message, finish_reason: finish } = choices[0];
  return {
    kind: 'completion',
    text: message.content ?? '',
    refusal: message.refusal || (finish === 'content_filter' ? 'a content filter stopped the reply' : undefined),
    cutOff: finish === 'length',
    used: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
  };
}
