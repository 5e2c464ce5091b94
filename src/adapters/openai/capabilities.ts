import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import type { PreparedRequest } from '../../llm/prepare-request.js';
import { isOpenAi, type ModelSettings } from '../../llm/settings.js';

/** What an endpoint accepts. It starts hopeful, and each rejection takes something away. */
export interface Capabilities {
  format: 'json_schema' | 'json_object' | 'text';
  limitField: 'max_tokens' | 'max_completion_tokens';
  temperature: boolean;
}

/** Ollama ignores `max_completion_tokens` rather than rejecting it, so only OpenAI is offered that field first. */
function firstLimitField(settings: ModelSettings): Capabilities['limitField'] {
  return isOpenAi(settings) ? 'max_completion_tokens' : 'max_tokens';
}

export function hopedCapabilities(settings: ModelSettings): Capabilities {
  return { format: 'json_schema', limitField: firstLimitField(settings), temperature: true };
}

export function withPlainerFormat(tried: Capabilities): Capabilities | undefined {
  if (tried.format === 'text') return undefined;
  return { ...tried, format: tried.format === 'json_schema' ? 'json_object' : 'text' };
}

/** What to try after a complaint that names a parameter, if anything is left. */
export function afterComplaint(tried: Capabilities, complaint: string): Capabilities | undefined {
  if (tried.temperature && /temperature/i.test(complaint)) return { ...tried, temperature: false };
  if (tried.limitField === 'max_tokens' && /max_completion_tokens|unsupported.*max_tokens/i.test(complaint)) {
    return { ...tried, limitField: 'max_completion_tokens' };
  }
  return /response.format|json.schema|json.object|structured output/i.test(complaint)
    ? withPlainerFormat(tried)
    : undefined;
}

export function requestBody(
  request: PreparedRequest,
  settings: ModelSettings,
  { format, limitField, temperature }: Capabilities,
): ChatCompletionCreateParamsNonStreaming {
  const strict = { name: request.schemaName, strict: true, schema: request.schema };
  return {
    model: settings.name,
    messages: request.messages,
    [limitField]: request.outputTokens,
    ...(temperature && { temperature: settings.temperature }),
    ...(format === 'json_schema' && { response_format: { type: format, json_schema: strict } }),
    ...(format === 'json_object' && { response_format: { type: format } }),
  };
}
