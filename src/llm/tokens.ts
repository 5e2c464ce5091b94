export interface Range {
  low: number;
  high: number;
}

/**
 * Bounds on a text's tokens, whatever the tokenizer. English runs near four characters a token;
 * other scripts can take a token for every byte.
 */
export function estimateTokens(text: string): Range {
  const plain = text.replace(/[^\p{ASCII}]/gu, '').length;
  const otherBytes = new TextEncoder().encode(text).length - plain;
  return { low: Math.floor(plain / 5 + otherBytes / 6), high: Math.ceil(plain / 2.5 + otherBytes) };
}
