import { singularOf } from '../wording/inflection.js';
import { isGerund, isNoun, lineOf, type Sign, setOf, tagged, type Word } from './grammar/word.js';
import { ANYBODY, EMPTY_NOUNS } from './lexicon/concepts.js';
import { DIRECTION_NOUNS, DIRECTIONS, FILLERS, QUALITIES } from './lexicon/directions.js';
import { MOVEMENTS } from './lexicon/verbs.js';

const ADVERBIAL_NOUNS = setOf('today tomorrow tonight overall anyway everywhere too downtown');

/** How many words there are up to the head noun. */
export function coreLength(words: readonly Word[]): number {
  let sawNoun = false;
  for (const [index, word] of words.entries()) {
    const modifies =
      tagged(word, 'DET', 'ADJ', 'NUM') ||
      DIRECTIONS.has(word.norm) ||
      (word.norm === 'her' && isNoun(words[index + 1])) ||
      (tagged(word, 'ADV') && tagged(words[index + 1], 'ADJ', 'ADV'));
    if (word.norm === "'s") sawNoun = false;
    else if (isNoun(word) && !(sawNoun && ADVERBIAL_NOUNS.has(word.norm))) sawNoun = true;
    else if (isGerund(word) && index > 0 && !sawNoun) sawNoun = true;
    // "An age appropriate answer".
    else if (sawNoun && index === 2 && /^an?$/.test(words[0].norm) && word.tag === 'ADJ' && isNoun(words[3])) continue;
    else if (sawNoun)
      return isGerund(word) &&
        !MOVEMENTS.has(word.verb ?? '') &&
        !ANYBODY.has(words[index - 1].norm) &&
        index === words.length - 1
        ? index + 1
        : index;
    else if (words[index + 1]?.norm === "'s") continue;
    else if (!modifies) return index === 0 && tagged(word, 'PRON') ? 1 : index;
  }
  return words.length;
}

export function headOf(words: readonly Word[]): Word | undefined {
  return words[coreLength(words) - 1];
}

export function directionAt(core: readonly Word[], index: number): Sign | undefined {
  const norm = core[index]?.norm;
  if (!DIRECTIONS.has(norm)) return undefined;
  if (/^(?:little|few)$/.test(norm) && index > 0 && core[index - 1].tag === 'DET') return undefined;
  return /^(?:high schools?|higher education|high street)$/.test(lineOf(core.slice(index, index + 2)))
    ? undefined
    : DIRECTIONS.get(norm);
}

/** The last few words of a phrase that say which concept it is: its nouns, and at most one adjective. */
export function namingWords(core: readonly Word[]): Word[] {
  const owner = core.findLastIndex((word) => word.norm === "'s");
  const named = core.filter((word, index) => {
    if (index <= owner || directionAt(core, index) || QUALITIES.has(word.norm) || FILLERS.has(word.norm)) return false;
    // "Users privacy" has lost its apostrophe.
    if (index < core.length - 1 && /^(?:users?|persons?|peoples|ones|individuals)$/.test(word.norm)) return false;
    return tagged(word, 'NOUN', 'PROPN', 'ADJ') || isGerund(word);
  });
  return named
    .filter(
      (word, index) =>
        word.tag !== 'ADJ' ||
        index === named.length - 1 ||
        index === named.findLastIndex((other, at) => other.tag === 'ADJ' && at < named.length - 1),
    )
    .slice(-3);
}

export function isEmpty(word: Word): boolean {
  const singular = singularOf(word.norm);
  return EMPTY_NOUNS.has(singular) || ANYBODY.has(singular) || word.norm.length < 2;
}

/** Lower case, except for acronyms. */
export function labelOf(words: readonly Word[]): string {
  return words.map((word) => (/^\p{Lu}{2,4}s?$/u.test(word.text) ? word.text : word.norm)).join(' ');
}

/** What follows "such as" or "including". */
export function examplesIn(words: readonly Word[]): readonly Word[] {
  const at = words.findIndex(
    (word, index) =>
      word.norm === 'including' || word.norm === 'like' || (word.norm === 'as' && words[index - 1]?.norm === 'such'),
  );
  return at > 0 ? words.slice(at + 1) : [];
}

/** The members of a list such as "noise, litter and crime". It stops where the words go on to something else. */
export function listed(words: readonly Word[]): Word[][] {
  const parts: Word[][] = [[]];
  const bareList =
    words.filter((word) => word.norm === ',').length > 1 && !words.some((word) => tagged(word, 'VERB', 'DET', 'CCONJ'));
  const lastAnd = words.findLastIndex((word) => /^(?:and|or|nor|plus|well)$/.test(word.norm));
  for (let index = 0; index < words.length; index++) {
    const part = parts[parts.length - 1];
    const asWellAs = words[index].norm === 'as' && lineOf(words.slice(index, index + 3)) === 'as well as';
    if (!asWellAs && !/^(?:,|and|or|nor|plus)$/.test(words[index].norm)) {
      part.push(words[index]);
      continue;
    }
    if (asWellAs) index += 2;
    const next = words.slice(index + 1);
    if (part.length === 0 || (tagged(part.at(-1), 'ADJ') && tagged(next[0], 'ADJ') && !part.some(isNoun))) continue;
    if (
      (index > lastAnd && !asWellAs && !bareList) ||
      /^(?:not|like|such|especially|particularly|including)$/.test(next[0]?.norm ?? '')
    )
      break;
    // In "crime in the parks and streets" the list belongs to the preposition.
    if (part.some((word, at) => at > 0 && /^(?:like|such|including|between)$/.test(word.norm))) break;
    const inner =
      part.some(
        (word, at) => at > 0 && /^(?:in|at|on|over|about|for|to|than|from|with|against|by|into)$/.test(word.norm),
      ) && !DIRECTION_NOUNS.has(headOf(part)?.norm ?? '');
    if (
      inner &&
      coreLength(next) < 3 &&
      !DIRECTIONS.has(next[0]?.norm) &&
      words[index].norm !== ',' &&
      next[coreLength(next)]?.norm !== 'of'
    )
      break;
    parts.push([]);
  }
  return parts;
}
