import { CAUSAL_VERBS, MOVEMENTS, SAYING, THINKING } from '../lexicon/verbs.js';
import { recoverAnyVerb, recoverVerb } from './retag.js';
import { finiteGroups } from './verb-group.js';
import { entryAt, isGerund, isNoun, isPast, tableOf, tagged, type Word } from './word.js';

/** How a clause is joined to its neighbours. `due` brings a noun phrase as a cause; `to` brings a purpose. */
export type Joint =
  | 'start'
  | 'comma'
  | 'and'
  | 'but'
  | 'although'
  | 'because'
  | 'due'
  | 'if'
  | 'unless'
  | 'so'
  | 'which'
  | 'that'
  | 'by'
  | 'to';

export interface Stretch {
  joint: Joint;
  /** The words that made the joint. */
  opener: Word[];
  words: Word[];
}

const JOINTS = tableOf<Joint>(
  ['start', '; : - – —'],
  ['comma', ', then'],
  ['and', 'and or as_well_as nor plus'],
  ['but', 'but however yet whereas'],
  [
    'although',
    'although though while even_if even_though despite whether rather_than instead_of until before except than_if when_it_comes_to',
  ],
  ['because', 'because since given_that due_to_the_fact'],
  [
    'due',
    'because_of due_to owing_to thanks_to as_a_result_of on_account_of as_a_consequence_of following in_response_to in_the_wake_of amid',
  ],
  ['if', 'if when whenever once as_long_as so_long_as provided_that the_moment every_time after'],
  ['unless', 'unless'],
  [
    'so',
    'so so_that therefore thus hence consequently as_a_result thereby that_is_why which_is_why this_is_why that_way',
  ],
  ['which', 'which who'],
  ['that', 'that'],
  ['by', 'by through'],
  ['to', 'in_order_to so_as_to'],
);

/** Cuts a sentence wherever a clause might begin. `clausesOf` joins again what proves to be a mere list. */
export function stretchesOf(sentence: readonly Word[]): Stretch[] {
  const stretches: Stretch[] = [{ joint: 'start', opener: [], words: [] }];
  for (let index = 0; index < sentence.length; index++) {
    const current = stretches[stretches.length - 1];
    const found = jointAt(sentence, index, current.words);
    if (!found) {
      if (!/^[.!?…]$/.test(sentence[index].norm)) current.words.push(sentence[index]);
      continue;
    }
    const opener = sentence.slice(index, index + found.length);
    index += found.length - 1;
    if (current.words.length > 0 || (current.joint === 'that' && found.value === 'if')) {
      stretches.push({ joint: found.value, opener, words: [] });
    } else {
      current.opener.push(...opener);
      if (found.value !== 'comma' || current.joint === 'and')
        current.joint = found.value === 'comma' ? current.joint : found.value;
    }
  }
  let previous: Word | undefined;
  let supposing = false;
  let simplePast = false;
  return stretches.flatMap((stretch, index) => {
    // In "caused by rain and blocked drains", the participle only describes.
    const [first, second] = stretch.words;
    if (
      previous &&
      stretch.joint === 'and' &&
      isPast(first) &&
      tagged(second, 'NOUN', 'PROPN', 'ADJ') &&
      finiteGroups(stretch.words.slice(1)).length === 0
    )
      first.tag = simplePast ? 'VERB' : 'ADJ';
    if (stretch.joint === 'which' && CAUSAL_VERBS.has(first?.verb ?? '') && finiteGroups(stretch.words).length === 0)
      first.tag = 'VERB';
    if (finiteGroups(stretch.words).length === 0 && stretch.joint !== 'due')
      recoverVerb(stretch.words, stretch.joint === 'and' || stretch.joint === 'comma' ? previous : undefined);
    const supposed = /^(?:if|because|unless)$/.test(stretch.joint) && stretch.opener.at(-1)?.norm !== 'after';
    const explained = stretch.joint === 'start' && /^(?:because|due)$/.test(stretches[index + 1]?.joint ?? '');
    if ((supposed || explained) && finiteGroups(stretch.words).length === 0 && stretches[index + 1]?.joint !== 'and')
      recoverAnyVerb(stretch.words);
    const last = finiteGroups(stretch.words).at(-1);
    previous = last?.verb ?? previous;
    if (last)
      simplePast = isPast(last.verb) && !last.passive && !/^(?:lead|result|contribute)$/.test(last.verb.verb ?? '');
    supposing = stretch.joint === 'if' || (supposing && stretch.joint === 'and');
    return cutAtSecondVerb(stretch, supposing);
  });
}

function jointAt(
  words: readonly Word[],
  index: number,
  sofar: readonly Word[],
): { value: Joint; length: number } | undefined {
  const { norm } = words[index];
  const next: Word | undefined = words[index + 1];
  const last = sofar.at(-1);
  const found = entryAt(JOINTS, words, index);
  if (norm === 'for' && /^(?:fear|lack|want)$/.test(next?.norm ?? '') && words[index + 2]?.norm === 'of')
    return { value: 'due', length: 1 };
  if (norm === 'as' && !found) {
    const moves = words
      .slice(index + 2, index + 5)
      .some(
        (word, at) =>
          MOVEMENTS.has(word.verb ?? '') &&
          isNoun(words[index + 1 + at]) &&
          tagged(words[index + 3 + at] ?? words.at(-1), 'PUNCT', word.tag),
      );
    if (moves && !sofar.some((word) => /^(?:as|such)$/.test(word.norm))) return { value: 'because', length: 1 };
    const verb = words
      .slice(index + 1, index + 5)
      .findIndex((word) => !tagged(word, 'DET', 'NOUN', 'PRON') && word.norm !== 'there');
    const opens =
      verb > 0 &&
      tagged(words[index + 1 + verb], 'AUX', 'VERB') &&
      !isGerund(words[index + 1 + verb]) &&
      !/^(?:i|you)$/.test(next.norm);
    return opens && !sofar.some((word) => /^(?:as|such|same)$/.test(word.norm))
      ? { value: 'because', length: 1 }
      : undefined;
  }
  if (/^(?:therefore|thus|consequently|however|then)$/.test(norm) && tagged(last, 'AUX', 'PRON')) return undefined;
  if (norm === 'if' && last?.norm === 'as') return { value: 'although', length: 1 };
  if (!found || found.length > 1) return found;
  if (norm === 'so' && last && tagged(next, 'ADJ', 'ADV') && !/^(?:more|less|fewer)$/.test(next.norm)) return undefined;
  if (norm === 'so' && (!next || next.tag === 'PUNCT') && last) return undefined;
  if (found.value === 'by') return isGerund(next) && !(last?.verb && /ed$|en$/.test(last.norm)) ? found : undefined;
  if (norm === 'following')
    return tagged(last, 'VERB', 'ADV', 'NOUN', 'ADP') || !last
      ? tagged(next, 'DET', 'ADJ')
        ? found
        : undefined
      : undefined;
  const moves = (word: Word): boolean => word.tag === 'VERB' && MOVEMENTS.has(word.verb ?? '');
  if (norm === 'after' && last && !sofar.some(moves) && !words.slice(index, index + 5).some(moves)) return undefined;
  if (norm === 'since' && tagged(next, 'NUM')) return undefined;
  if (norm !== 'that') return found;
  if (!last || !next || tagged(next, 'PUNCT') || tagged(last, 'ADP')) return undefined;
  const verbFollows = tagged(next, 'VERB', 'AUX') && !isGerund(next) && !/ed$/.test(next.norm);
  const described = isNoun(last) || (tagged(last, 'ADJ') && tagged(sofar.at(-2), 'DET'));
  if (described && (verbFollows || tagged(next, 'ADV', 'VERB'))) return { value: 'which', length: 1 };
  const reported =
    THINKING.has(last.verb ?? '') ||
    SAYING.has(last.verb ?? '') ||
    /^(?:be|mean|ensure|guarantee)$/.test(last.verb ?? '');
  // "Cameras destroy that privacy".
  if (last.tag === 'VERB' && !reported && tagged(next, 'NOUN', 'ADJ')) return undefined;
  return !verbFollows && tagged(words[index], 'SCONJ', 'PRON', 'ADP', 'DET') && words.length > index + 2
    ? found
    : undefined;
}

/** Speech often leaves the joint out: "I think cameras work", "if rents rise people leave". */
function cutAtSecondVerb(stretch: Stretch, supposing = false): Stretch[] {
  const { words } = stretch;
  const [first, second] = finiteGroups(words);
  if (!first) return [stretch];
  // "With cameras I would feel safer".
  const setting =
    /^(?:with|without)$/.test(words[0].norm) || stretch.joint === 'due' || stretch.joint === 'by'
      ? subjectStart(words, 2, first.start)
      : 0;
  if (setting > (stretch.joint === 'due' ? 0 : 1) && setting < first.start && !tagged(words[setting - 1], 'DET'))
    return [
      { ...stretch, words: words.slice(0, setting) },
      ...cutAtSecondVerb({ joint: 'comma', opener: [], words: words.slice(setting) }),
    ];
  const verb = first.verb.verb ?? '';
  const reports =
    THINKING.has(verb) ||
    SAYING.has(verb) ||
    (/^(?:ensure|guarantee)$/.test(verb) && second !== undefined) ||
    (verb === 'mean' && second !== undefined);
  const adjective =
    verb === 'be' && /^(?:sure|worried|afraid|concerned|convinced|certain)$/.test(words[first.end]?.norm);
  const listener = /^(?:me|us)$/.test(words[first.end]?.norm) || (verb === 'tell' && words[first.end]?.norm === 'you');
  let cut = first.end + (adjective || listener ? 1 : 0);
  if (reports || adjective) {
    const tail = words.slice(cut);
    if (!second && !/^(?:see|find|buy|feel|notice)$/.test(verb)) recoverVerb(tail);
    if (finiteGroups(tail).length === 0) return [stretch];
  } else if (!second) return [stretch];
  else if (stretch.joint === 'which' && first.start === 0 && !tagged(words[second.start - 1], 'PRON'))
    cut = second.start;
  else cut = subjectStart(words, first.end, second.start);
  const joint =
    reports || adjective || (verb === 'be' && cut === first.end) ? 'that' : supposing ? 'comma' : 'although';
  const resumed = stretch.joint === 'which' && cut === second?.start;
  return [
    { ...stretch, words: words.slice(0, cut) },
    ...cutAtSecondVerb({ joint: resumed ? 'comma' : joint, opener: [], words: words.slice(cut) }),
  ];
}

export function subjectStart(words: readonly Word[], from: number, verb: number): number {
  let start = verb;
  while (start > from && tagged(words[start - 1], 'ADV') && words[start - 1].norm !== 'there') start--;
  if (start > from && (tagged(words[start - 1], 'PRON') || /^(?:there|that|this)$/.test(words[start - 1].norm)))
    return start - 1;
  while (start > from && tagged(words[start - 1], 'NOUN', 'PROPN', 'ADJ')) start--;
  if (start > from && tagged(words[start - 1], 'DET')) start--;
  return start > from && tagged(words[start - 1], 'ADP') ? verb : start;
}
