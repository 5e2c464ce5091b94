import { DIRECTIONS } from '../lexicon/directions.js';
import { LEVELS, STATES } from '../lexicon/states.js';
import { CAUSAL_VERBS, MOVEMENTS, REVERSED_VERBS } from '../lexicon/verbs.js';
import { isGerund, isNoun, isPast, setOf, tableOf, tagged, type Word } from './word.js';

export const MODALS = setOf('will would can could may might should must shall');
const SUBJECTS = setOf('i we they he she');
const FIXED_TAGS = tableOf(
  ['DET', 'my our your their its his the a an every'],
  ['AUX', 'will would can could may might should must shall is are was were am be been'],
  ['ADV', 'also just really even still only probably maybe never always often actually already perhaps'],
  ['PART', "not 's"],
  ['ADJ', 'fewer'],
  ['NOUN', 'people police'],
);
const NOUNS_IN_ING = setOf(
  'housing parking funding spending profiling flooding zoning training testing policing lighting',
);

/** Corrects the tagger's usual slips from each word's neighbours. */
export function retag(words: Word[]): Word[] {
  for (const word of words) word.tag = FIXED_TAGS.get(word.norm) ?? word.tag;
  words.forEach((word, index) => {
    word.tag = correctedTag(words, index) ?? word.tag;
  });
  return words;
}

function correctedTag(words: readonly Word[], index: number): string | undefined {
  const word = words[index];
  const before: Word | undefined = words[index - 1];
  const after: Word | undefined = words[index + 1];
  if (/^(?:will|might)$/.test(word.norm) && tagged(before, 'DET') && /^(?:the|their)$/.test(before.norm)) return 'NOUN';
  if (
    word.verb === undefined &&
    word.tag === 'VERB' &&
    !/(?:ed|ing|s|ize|ise)$/.test(word.norm) &&
    !MODALS.has(before?.norm ?? '')
  )
    return 'ADJ';
  if (/^(?:likely|all|both)$/.test(word.norm) && tagged(before, 'AUX') && after?.verb !== undefined) return 'ADV';
  if (!before && DIRECTIONS.has(word.norm) && isPast(word)) return 'ADJ';
  if (word.verb === undefined || FIXED_TAGS.has(word.norm) || tagged(word, 'AUX', 'DET', 'PART', 'PRON', 'SCONJ'))
    return undefined;
  if (isGerund(word) && /^(?:by|from|without)$/.test(before?.norm ?? '') && tagged(after, 'DET', 'NOUN', 'ADJ', 'PRON'))
    return 'VERB';
  if (isGerund(word) && before?.norm === 'been') return 'VERB';
  if (NOUNS_IN_ING.has(word.norm) && before?.verb !== 'be') return 'NOUN';
  const lead = words.slice(Math.max(0, index - 4), index).findLast((w) => w.tag !== 'ADV' && w.norm !== 'not');
  const isBase = word.verb === word.norm;
  const takesObject = tagged(after, 'DET', 'NOUN', 'PROPN', 'ADJ', 'PRON');
  if (isBase && before?.norm === 'people' && !tagged(word, 'ADP', 'ADV', 'ADJ')) return 'VERB';
  const received =
    /^(?:you|us|them|me)$/.test(before?.norm ?? '') &&
    /^(?:give|offer|save|cost|bring)$/.test(words[index - 2]?.verb ?? '');
  const compared =
    DIRECTIONS.has(before?.norm ?? '') &&
    before.norm !== 'not' &&
    (index === 1 || tagged(words[index - 2], 'PUNCT', 'CCONJ'));
  if (isBase && word.canBeNoun && (received || compared)) return 'NOUN';
  if (lead && !tagged(word, 'ADV') && !(tagged(after, 'VERB') && tagged(word, 'ADJ'))) {
    if (isBase && (MODALS.has(lead.norm) || (lead.verb === 'do' && lead !== before))) return 'VERB';
    if (SUBJECTS.has(lead.norm) && !isGerund(word) && !tagged(word, 'ADP')) return 'VERB';
    if (/^(?:it|which|this|that)$/.test(lead.norm) && /[^s]s$/.test(word.norm) && isKnownVerb(words, index))
      return 'VERB';
    const afterVerbWithTo =
      CAUSAL_VERBS.has(`${words[index - 2]?.verb} to`) ||
      /^(?:due|owing|thanks|access|exposure|damage|threat|harm)$/.test(words[index - 2]?.norm ?? '');
    if (lead.norm === 'to' && afterVerbWithTo && !isGerund(word))
      return isPast(word) || DIRECTIONS.has(word.norm) ? 'ADJ' : 'NOUN';
    if (lead.norm === 'to' && isBase && takesObject && CAUSAL_VERBS.has(word.norm)) return 'VERB';
  }
  if (word.tag !== 'VERB') return undefined;
  const opensPhrase =
    (tagged(before, 'DET') && !/^(?:this|that|these|those|all|both|some|which|each)$/.test(before.norm)) ||
    (tagged(before, 'ADJ') && (!LEVELS.has(before.norm) || !isGerund(word)) && !STATES.has(before.norm)) ||
    before?.norm === "'s";
  if (isPast(word)) {
    const attributive = opensPhrase || !before || tagged(before, 'ADP', 'VERB') || before.norm === 'to';
    const listed = tagged(before, 'CCONJ', 'PUNCT', 'SCONJ') && DIRECTIONS.has(word.norm);
    return (attributive || listed) && tagged(after, 'NOUN', 'PROPN', 'ADJ') ? 'ADJ' : undefined;
  }
  // "Gas prices are high", "the wage rises will hurt": the real verb is still to come.
  const verbFollows =
    tagged(after, 'AUX') ||
    (!isNoun(before) && !tagged(before, 'PRON') && isNoun(after) && tagged(words[index + 2], 'AUX'));
  if (
    verbFollows &&
    word.canBeNoun &&
    !isGerund(word) &&
    after?.norm !== 'be' &&
    !/^(?:think|say|feel|mean|guess|hope|bet|know)$/.test(word.verb)
  )
    return 'NOUN';
  if (opensPhrase && (word.canBeNoun || isGerund(word))) return 'NOUN';
  return before?.norm === 'of' && word.canBeNoun && !isGerund(word) ? 'NOUN' : undefined;
}

function isKnownVerb(words: readonly Word[], index: number): boolean {
  const verb = words[index].verb ?? '';
  const pair = `${verb} ${words[index + 1]?.norm}`;
  if (CAUSAL_VERBS.has(pair) || REVERSED_VERBS.has(pair) || MOVEMENTS.has(pair)) return true;
  return (
    CAUSAL_VERBS.has(verb) || MOVEMENTS.has(verb) || /^(?:make|cost|keep|push|need|put|let|force|play)$/.test(verb)
  );
}

/**
 * Finds the verb in a stretch that was given none: "traffic increases noise" is tagged as three nouns.
 * `previous` is the verb that this stretch may be joined to by "and".
 */
export function recoverVerb(words: Word[], previous?: Word): void {
  const found = words.find((word, index) => {
    const after: Word | undefined = words[index + 1];
    if (!isKnownVerb(words, index) || isGerund(word) || /^(?:of|such)$/.test(after?.norm ?? '')) return false;
    const before = words.slice(0, index).findLast((earlier) => earlier.tag !== 'ADV');
    const singular = word.norm !== word.verb && word.norm.endsWith('s');
    const takesObject = tagged(after, 'DET', 'NOUN', 'PROPN', 'ADJ', 'PRON') || isGerund(after);
    if (!before)
      return previous !== undefined && takesObject && !isPast(word) && singular === previous.norm.endsWith('s');
    if (!isNoun(before) && !isGerund(before) && !tagged(before, 'PRON') && !isGerund(words[0])) return false;
    const plural = /[^s]s$|^(?:people|children|police|you)$/.test(before.norm);
    if (!takesObject && !CAUSAL_VERBS.has(`${word.verb} ${after?.norm}`))
      return (plural ? !singular : singular && !previous && !after) && MOVEMENTS.has(word.verb ?? '');
    return isPast(word) || singular !== plural || words.slice(0, index).some((earlier) => earlier.tag === 'ADP');
  });
  if (found) found.tag = 'VERB';
}

/** After "if" or "because" a clause must follow, so any word that can be a verb and agrees with a subject will do. */
export function recoverAnyVerb(words: Word[]): void {
  const found = words.find((word, index) => {
    const before: Word | undefined = words[index - 1];
    if (word.verb === undefined || isGerund(word) || !(isNoun(before) || tagged(before, 'PRON'))) return false;
    if (words[index + 1]?.norm === 'of') return false;
    return isPast(word) || (word.norm !== word.verb) !== /[^s]s$|^(?:people|children|women|men|you)$/.test(before.norm);
  });
  if (found) found.tag = 'VERB';
}
