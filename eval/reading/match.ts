import model from 'wink-eng-lite-web-model';
import type { SignedLink } from './passages.js';

const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a an the of in on at to for from by with and or as is are was were be been being has have had it its this that these
  those my our your his her their s`.split(/\s+/),
);

// Porter's stemmer, so that the metric owes nothing to the reader's own idea of a word.
const { stem } = model.addons as { stem: (word: string) => string };

function stemsOf(phrase: string): Set<string> {
  const words = phrase.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FUNCTION_WORDS.has(word)).map((word) => stem(word)));
}

/** The Dice overlap of two phrases' content-word stems. */
export function overlap(first: string, second: string): number {
  const [left, right] = [stemsOf(first), stemsOf(second)];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}

function agree(found: SignedLink, coded: SignedLink): boolean {
  return (
    found.sign === coded.sign && overlap(found.cause, coded.cause) >= 0.5 && overlap(found.effect, coded.effect) >= 0.5
  );
}

/** The size of the largest one-to-one matching, by augmenting paths, so that the order of links does not matter. */
export function countMatches(found: readonly SignedLink[], coded: readonly SignedLink[]): number {
  const partners = new Map<number, SignedLink>();
  const place = (link: SignedLink, tried: Set<number>): boolean =>
    coded.some((candidate, index) => {
      if (tried.has(index) || !agree(link, candidate)) return false;
      tried.add(index);
      const rival = partners.get(index);
      if (rival && !place(rival, tried)) return false;
      partners.set(index, link);
      return true;
    });
  return found.filter((link) => place(link, new Set())).length;
}
