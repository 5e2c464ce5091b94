import type { SourceDocument, Turn } from './document.js';

export interface FoundQuote {
  start: number;
  end: number;
  turn: Turn;
}

/**
 * Finds a quote in the person's own turns, never in the interviewer's. It forgives letter case, runs of white
 * space and the style of quotation marks and dashes, and nothing else: a paraphrase is not found.
 * `near` is where the quote is expected to start, which tells repeated words ("Yes.") apart.
 */
export function findQuote(document: SourceDocument, quote: string, near?: number): FoundQuote | undefined {
  const wanted = quote.trim();
  if (!/[\p{L}\p{N}]/u.test(wanted)) return undefined;
  if (near !== undefined && document.text.startsWith(wanted, near)) {
    const end = near + wanted.length;
    const turn = document.turns.find((candidate) => candidate.start <= near && end <= candidate.end);
    if (turn) return { start: near, end, turn };
  }
  const pattern = forgivingPattern(wanted);
  for (const turn of document.turns) {
    const match = pattern.exec(document.text.slice(turn.start, turn.end));
    if (match) return { start: turn.start + match.index, end: turn.start + match.index + match[0].length, turn };
  }
  return undefined;
}

function forgivingPattern(quote: string): RegExp {
  const body = quote
    .replace(/[.*+?^${}()|[\]\\/]/g, '\\$&')
    .replace(/['‘’"“”]/g, `['‘’"“”]`)
    .replace(/[-–—]/g, '[-–—]')
    .replace(/\s+/g, '\\s+');
  // A quote may not begin inside a word: "safe" is not in "unsafe".
  return new RegExp(`${/^[\p{L}\p{N}]/u.test(quote) ? '(?<![\\p{L}\\p{N}])' : ''}${body}`, 'iu');
}
