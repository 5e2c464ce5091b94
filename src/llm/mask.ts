export interface PrivateSpan {
  kind: 'email' | 'phone' | 'name';
  start: number;
  end: number;
}

export type FindPrivate = (text: string) => PrivateSpan[];

const PLACEHOLDER = /\[(?:email|phone|name) \d+\]/gi;
const EMAIL = /[\p{L}\p{N}][\p{L}\p{N}._%+'-]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const DIGIT_RUN = /\+?\(?\d(?:[\p{Zs}().\p{Pd}/]{0,3}\d){6,}/gu;
/** Dates, runs of years, decimals and round thousands have as many digits as a phone number. */
const NOT_A_PHONE =
  /^\(?(?:(?:(?:19|20)\d\d\D*)+|\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}|\d{1,3}(?:\D?000){2,}|\d{1,3}000 ?[-–] ?\d{1,3}000)$/;
/** In JSON, a word may follow the letter of an escaped line break. */
const WORD_START = String.raw`(?:(?<![\p{L}\p{N}])|(?<=\\[nrt]))`;
const WORD_END = String.raw`(?![\p{L}\p{N}])`;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

function namePattern(names: readonly string[], flags: string): RegExp[] {
  const spellings = new Set(names.flatMap((name) => [name.normalize('NFC'), name.normalize('NFD')]));
  const escaped = (name: string): string =>
    name
      .replace(/[.*+?^${}()|[\]\\/]/g, '\\$&')
      .replace(/['’]/g, `['’]`)
      .replace(/\s+/g, '\\s+');
  const longestFirst = [...spellings].sort((a, b) => b.length - a.length);
  const spaced = longestFirst.filter((name) => !UNSPACED_SCRIPT.test(name)).map(escaped);
  const unspaced = longestFirst.filter((name) => UNSPACED_SCRIPT.test(name)).map(escaped);
  const sources = spaced.length > 0 ? [`${WORD_START}(?:${spaced.join('|')})${WORD_END}`, ...unspaced] : unspaced;
  return sources.length > 0 ? [new RegExp(sources.join('|'), flags)] : [];
}

/**
 * Finds e-mail addresses, phone numbers and the given names, in order and without overlaps. A whole name is found in
 * any letter case unless `exactCase` is set; one word of it only with its capital, so "Ann Price" leaves "price" alone.
 */
export function privateFinder(names: readonly string[], { exactCase = false } = {}): FindPrivate {
  const parts = names.flatMap((name) => name.match(/\p{Lu}[\p{L}\p{M}'’]+/gu) ?? []);
  const namePatterns = [
    ...namePattern(names, exactCase ? 'gu' : 'giu'),
    ...namePattern([...parts, ...parts.map((part) => part.toUpperCase())], 'gu'),
    // Text that already looks like a placeholder is hidden too, or revealing would turn it into someone's name.
    PLACEHOLDER,
  ];
  return (text) => {
    const spans = (kind: PrivateSpan['kind'], pattern: RegExp): PrivateSpan[] =>
      [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ kind, start: index, end: index + found.length }));
    return joinOverlaps([
      ...(text.includes('@') ? spans('email', EMAIL) : []),
      ...spans('phone', DIGIT_RUN).filter(({ start, end }) => !NOT_A_PHONE.test(text.slice(start, end))),
      ...namePatterns.flatMap((pattern) => spans('name', pattern)),
    ]);
  };
}

function joinOverlaps(spans: PrivateSpan[]): PrivateSpan[] {
  const joined: PrivateSpan[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}

export interface Mask {
  hide(text: string, find: FindPrivate): string;
  reveal(text: string): string;
}

/** Gives each distinct spelling its own placeholder, so that a masked quote turns back into the very words. */
export function createMask(): Mask {
  const placeholders = new Map<string, string>();
  const originals = new Map<string, string>();
  return {
    hide(text, find) {
      let masked = '';
      let position = 0;
      for (const { kind, start, end } of find(text)) {
        const original = text.slice(start, end);
        const placeholder = placeholders.get(original) ?? `[${kind} ${placeholders.size + 1}]`;
        placeholders.set(original, placeholder);
        originals.set(placeholder, original);
        masked += text.slice(position, start) + placeholder;
        position = end;
      }
      return masked + text.slice(position);
    },
    reveal: (text) => text.replace(PLACEHOLDER, (found) => originals.get(found.toLowerCase()) ?? found),
  };
}
