/** Replies kept between runs. Keys are SHA-256 digests in hex; to the store, a reply is opaque text. */
export interface ReplyCache {
  get(key: string): string | undefined;
  /** Replaces any reply under the key. `person` is whose words it holds, so that it can be forgotten with them. */
  put(key: string, reply: string, person?: string): void;
}

/** Stored in place of a reply that was cut off. A stored reply is JSON, so the two cannot be confused. */
export const TRUNCATED = 'truncated';

export function memoryCache(): ReplyCache {
  const replies = new Map<string, string>();
  return { get: (key) => replies.get(key), put: (key, reply) => void replies.set(key, reply) };
}
