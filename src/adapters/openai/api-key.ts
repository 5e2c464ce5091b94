import { RunError } from '../../core/errors.js';
import { isOpenAi, type ModelSettings } from '../../llm/settings.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** OPENAI_API_KEY is meant for OpenAI. Any other server gets a key only when the settings name its variable. */
export function keyVariable(settings: ModelSettings): string | undefined {
  return settings.apiKeyEnv ?? (isOpenAi(settings) ? 'OPENAI_API_KEY' : undefined);
}

export function apiKey(settings: ModelSettings, environment: Environment): string | undefined {
  const variable = keyVariable(settings);
  if (variable === undefined) return undefined;
  const key = environment[variable]?.trim();
  if (!key) throw new RunError(`"${settings.name}" needs a key, and the environment variable ${variable} is not set`);
  if (/[^!-~]/.test(key)) throw new RunError(`the key in ${variable} has a space or a character that no key has`);
  return key;
}
