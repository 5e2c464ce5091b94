import type { Reader } from '../../src/index.js';
import { countMatches } from './match.js';
import type { Passage, Sentence, SignedLink } from './passages.js';

export interface LinkScore {
  passages: number;
  coded: number;
  found: number;
  matched: number;
  precision: number;
  recall: number;
  f1: number;
}

export interface SentenceScore {
  sentences: number;
  linked: number;
  share: number;
}

/** The distinct links that a reader gives for a text with a quote that is really there. Denials count as links. */
export async function linksIn(reader: Reader, { id, text }: { id: string; text: string }): Promise<SignedLink[]> {
  const { claims } = await reader.read({ source: id, person: id, text, turns: [{ start: 0, end: text.length }] }, []);
  const links = claims
    .filter(({ quote }) => quote.text.trim() !== '' && text.includes(quote.text))
    .map(({ cause, effect, sign }): SignedLink => ({ cause: cause.label, effect: effect.label, sign }));
  return [...new Map(links.map((link) => [JSON.stringify(link), link])).values()];
}

/** Precision, recall and F1 over all the links of all the passages. */
export async function scoreLinks(reader: Reader, passages: readonly Passage[]): Promise<LinkScore> {
  let [coded, found, matched] = [0, 0, 0];
  for (const passage of passages) {
    const links = await linksIn(reader, passage);
    coded += passage.links.length;
    found += links.length;
    matched += countMatches(links, passage.links);
  }
  const [precision, recall, f1] = [ratio(matched, found), ratio(matched, coded), ratio(2 * matched, found + coded)];
  return { passages: passages.length, coded, found, matched, precision, recall, f1 };
}

/** How many of the sentences get at least one link. */
export async function scoreSentences(reader: Reader, sentences: readonly Sentence[]): Promise<SentenceScore> {
  let linked = 0;
  for (const sentence of sentences) if ((await linksIn(reader, sentence)).length > 0) linked++;
  return { sentences: sentences.length, linked, share: ratio(linked, sentences.length) };
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
