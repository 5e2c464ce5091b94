import { countBy } from '../../core/collections.js';

const LABEL =
  /^[ \t>*_-]{0,12}([\p{L}\p{N}][\p{L}\p{M}\p{N}.,'’_@/ \u00A0-]{0,49}?(?: ?[([][^()[\]\n]{1,40}[)\]])?)[ \t\u00A0*_]{0,8}[:：](?!\/\/|(?<=\d:)\d)(?:\*\*|__)?\s*/u;
/** Marks that part a speaker from their words only when the speaker is already known. */
const LOOSE_LABEL =
  /^[ \t*[]{0,12}([\p{L}\p{N}][\p{L}\p{M}\p{N}'’_ ]{0,39}?)(?:[.)\]]\**\s+| ?\t\s*| [-–—] |[\]*]*\s*$)/u;
const NAME = /^\p{Lu}\S*( (van|von|de|der|da|del|la|[\p{Lu}\p{N}]\S*)){0,3}( ?[([].*)?$|^[\p{Lo} ]{2,12}$/u;
const HEADING =
  /^(note|example|date|time|place|location|title|topic|duration|also|first|second|third|plus|well|look|edit|p\.?s\.?|pros?|cons?)\b/i;

export interface Label {
  speaker: string;
  /** Of the label with its marks and spaces. */
  length: number;
}

export function looksLikeName(label: string): boolean {
  return NAME.test(label) && !HEADING.test(label);
}

/** The speaker that each line begins with, if any. A colon also turns up in prose, so one label must be plainly a speaker's. */
export function labelsOf(lines: string[], isKnown: (label: string) => boolean): (Label | undefined)[] {
  const found = lines.map((line): Label | undefined => {
    const loose = LOOSE_LABEL.exec(line.slice(0, 200));
    // "I" or "A" alone is as likely a word of a wrapped line.
    const isLoose =
      loose &&
      isKnown(loose[1].trim()) &&
      /^[\p{Lu}]/u.test(loose[1]) &&
      (loose[1].length > 1 || /^Q|^A[.)]|\t/.test(loose[0].trimStart()));
    const match = isLoose ? loose : LABEL.exec(line);
    return match ? { speaker: match[1].replace(/\s+/g, ' ').trim(), length: match[0].length } : undefined;
  });
  const uses = countBy(found, (label) => label?.speaker.toLowerCase());
  const recurs = (speaker: string): boolean => (uses.get(speaker.toLowerCase()) ?? 0) > 1 && !HEADING.test(speaker);
  const opening = found[lines.findIndex((line) => line.trim() !== '' && !line.startsWith('#'))];
  const isPlain = (label: Label | undefined): boolean =>
    label !== undefined &&
    (isKnown(label.speaker) ||
      (recurs(label.speaker) && (looksLikeName(label.speaker) || !label.speaker.includes(' '))) ||
      (label === opening && looksLikeName(label.speaker)));
  const named = new Set(found.flatMap((label) => (label && looksLikeName(label.speaker) ? [label.speaker] : [])));
  const asksByName = found.some((label, at) => label && named.has(label.speaker) && lines[at].trimEnd().endsWith('?'));
  if (!found.some(isPlain) && !(named.size > 1 && asksByName)) return lines.map(() => undefined);
  // Where nearly every line has a label, as in Zoom's captions, even an odd one is a speaker's.
  const isRule = found.filter(Boolean).length >= 0.8 * lines.filter((line) => line.trim() !== '').length;
  const speaks = ({ speaker }: Label): boolean =>
    isKnown(speaker) || looksLikeName(speaker) || recurs(speaker) || (isRule && !HEADING.test(speaker));
  return found.map((label) => (label && speaks(label) ? label : undefined));
}
