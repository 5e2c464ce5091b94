import type { ModelUsage } from './study.js';

const COUNTS = [
  'calls',
  'cached',
  'valid',
  'invalid',
  'refused',
  'truncated',
  'failed',
  'inputTokens',
  'outputTokens',
  'estimated',
] as const;

export function noUsage(): ModelUsage {
  return {
    calls: 0,
    cached: 0,
    valid: 0,
    invalid: 0,
    refused: 0,
    truncated: 0,
    failed: 0,
    inputTokens: 0,
    outputTokens: 0,
    estimated: 0,
    cost: 0,
  };
}

export function addUsage(total: ModelUsage, part: ModelUsage, times: 1 | -1 = 1): ModelUsage {
  const sum = noUsage();
  for (const count of COUNTS) sum[count] = total[count] + times * part[count];
  return { ...sum, cost: total.cost === null || part.cost === null ? null : total.cost + times * part.cost };
}
