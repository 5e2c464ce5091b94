const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/** Milliseconds before a retry: what Retry-After asks (seconds or a date), or else a doubling wait. Both are capped. */
export function retryDelay(retriesSoFar: number, retryAfter: string | undefined, now: number): number {
  const asked = /^[\d.]+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - now;
  const wait = Number.isNaN(asked) ? FIRST_WAIT_MS * 2 ** retriesSoFar : asked;
  return Math.min(Math.max(wait, 0), LONGEST_WAIT_MS);
}
