import { gerundOf, singularOf } from '../wording/inflection.js';
import { type Context, policyEnd, referentOf } from './context.js';
import { bettered, type End, turned } from './end.js';
import { isGerund, isNoun, lineOf, type Sign, setOf, tagged, times, type Word } from './grammar/word.js';
import { ANYBODY, EMPTY_NOUNS, natureOf } from './lexicon/concepts.js';
import { DIRECTION_NOUNS, DIRECTIONS, FILLERS, QUALITIES, WRAPPERS } from './lexicon/directions.js';
import { STATES } from './lexicon/states.js';
import { CAUSAL_VERBS, EMPTY_VERBS, HAVING, SAYING, THINKING } from './lexicon/verbs.js';
import { topicNamedBy } from './topics.js';

const PRONOUNS = setOf('it this that they them these');
const THE_POLICY =
  /^(?:the|this|that|such a|your) (?:whole )?(?:plan|policy|proposal|scheme|measure|law|idea|reform|program|programme)$/;
const COMPLEMENTS = setOf(
  `trust_in confidence_in faith_in access_to need_for demand_for support_for competition_for respect_for right_to
  dependence_on reliance_on exposure_to awareness_about interest_in investment_in participation_in`,
);
const ADVERBIAL_NOUNS = setOf('today tomorrow tonight overall anyway everywhere too downtown');

/** The concepts in a noun phrase, or in a list of them. */
export function endsOf(words: readonly Word[], context: Context): End[] {
  const parts: Word[][] = [[]];
  words.forEach((word, index) => {
    const part = parts[parts.length - 1];
    const joinsModifiers = tagged(words[index - 1], 'ADJ') && tagged(words[index + 1], 'ADJ') && !part.some(isNoun);
    if (!/^(?:,|and|or|nor|plus|including)$/.test(word.norm) && lineOf(words.slice(index, index + 3)) !== 'as well as')
      part.push(word);
    else if (!joinsModifiers) parts.push([]);
  });
  const ends: End[] = [];
  for (const [index, whole] of parts.entries()) {
    const part = lineOf(whole.slice(0, 2)) === 'well as' ? whole.slice(2) : whole;
    if (index > 0 && /^(?:not|like|such|especially|particularly)$/.test(part[0]?.norm ?? '')) break;
    const found = phraseEnds(part, context);
    // "More noise and traffic": a bare noun goes the way of the one before it.
    const last = ends.at(-1);
    const inherits =
      last?.moved &&
      part.length === 1 &&
      found[0] &&
      !found[0].moved &&
      natureOf(found[0].label)?.valence === natureOf(last.label)?.valence;
    ends.push(...(inherits ? found.map((end) => turned(end, last.sign)) : found));
    // What follows "in the north and the south" is no longer the list that we began.
    if (
      found.length > 0 &&
      part.some((word, at) => at > 0 && /^(?:in|at|like|such|between|among|than|from|with)$/.test(word.norm)) &&
      parts[index + 1]?.length < 3
    )
      break;
  }
  return ends;
}

function phraseEnds(phrase: readonly Word[], context: Context): End[] {
  const words = phrase.slice(
    Math.max(
      0,
      phrase.findIndex((word) => !tagged(word, 'ADV', 'INTJ') || DIRECTIONS.has(word.norm)),
    ),
  );
  if (words.length === 0) return [];
  if (PRONOUNS.has(words[0].norm) && !tagged(words[1], 'NOUN', 'PROPN', 'ADJ'))
    return referentOf(words[0].norm, context);
  if (THE_POLICY.test(lineOf(words)) && context.topic) return policyEnd(context.topic);
  if (/^(?:not|without)$/.test(words[0].norm)) return phraseEnds(words.slice(1), context).map((end) => turned(end, -1));
  if (isGerund(words[0]) && words[0].tag !== 'NOUN' && words[0].tag !== 'ADJ')
    return activityEnds(words[0], words.slice(1), context);
  const length = coreLength(words);
  const core = words.slice(0, length);
  const after = words.slice(length);
  const head = singularOf(core.at(-1)?.norm ?? '');
  const shift = DIRECTION_NOUNS.get(head);
  const preposition = after[0]?.norm ?? '';
  const way = times(...core.map((word, index) => directionAt(core, index) ?? (word.norm === 'nobody' ? -1 : 1)));
  const moved = core.some((_, index) => directionAt(core, index) !== undefined);
  const moving = (end: End): End => (moved ? turned(end, way) : end);
  if (shift && /^(?:of|in|to|on)$/.test(preposition))
    return phraseEnds(after.slice(1), context).map((end) => turned(end, shift));
  if (/^(?:of|for)$/.test(preposition) && (WRAPPERS.has(head) || DIRECTIONS.has(head) || tagged(core.at(-1), 'NUM')))
    return phraseEnds(after.slice(1), context).map(moving);
  if (/^(?:ability|chance|opportunity|option)$/.test(head) && preposition === 'to' && after[1]?.verb)
    return activityEnds(after[1], after.slice(2), context).map(moving);
  const topic = topicNamedBy(core, context.topics);
  if (topic && !(core.length > 1 && natureOf(head)?.valence === -1)) return policyEnd(topic).map(moving);
  const named = namingWords(core);
  const last = named.at(-1);
  if (!last || (tagged(last, 'ADJ') && !last.canBeNoun)) return [];
  if (named.length > 1 && shift) return [{ label: labelOf(named.slice(0, -1)), sign: shift, moved: true }];
  if (
    named.length > 1 &&
    /^(?:issue|concern|problem|risk)$/.test(head) &&
    natureOf(labelOf(named.slice(0, -1)))?.valence === 1
  )
    return [moving({ label: labelOf(named.slice(0, -1)), sign: -1, moved: true })];
  const takesComplement = preposition === 'of' || COMPLEMENTS.has(`${head} ${preposition}`);
  const inner = after.slice(1, 1 + coreLength(after.slice(1)));
  const complement =
    takesComplement && !topicNamedBy(inner, context.topics) ? namingWords(inner).filter((word) => !isEmpty(word)) : [];
  if (
    isEmpty(last) &&
    complement.length === 0 &&
    !named.slice(0, -1).some((word) => !isEmpty(word) && (isNoun(word) || !ANYBODY.has(head)))
  ) {
    return [];
  }
  if (
    /^(?:effect|impact|consequence|thing|way|idea|outcome|result|reason|point)$/.test(head) &&
    !named.slice(0, -1).some(isNoun)
  )
    return [];
  const state = named.length === 2 ? STATES.get(named[0].norm) : undefined;
  if (state && /(?:er)$/.test(named[0].norm)) return [{ label: state.noun, sign: state.sign, moved: true }];
  const cheaper = named.length > 1 && /^cheaper$/.test(named[0].norm);
  if (cheaper) return [priceOf({ label: labelOf(named.slice(1)), sign: 1 }, -1)];
  const label = labelOf(complement.length > 0 ? [...named.slice(-2), after[0], ...complement.slice(-2)] : named);
  const quality = core.map((word) => QUALITIES.get(word.norm)).find((found) => found !== undefined);
  const end: End = { label, sign: 1 };
  return [quality && !(natureOf(label)?.kind === 'group') ? bettered(end, quality) : moving(end)];
}

/** Dearer (1) or cheaper (-1): the concept itself if it is a price, or else its cost. */
export function priceOf(end: End, sign: Sign): End {
  const isPrice = natureOf(end.label)?.kind === 'cost';
  return { label: isPrice ? end.label : end.topic ? 'cost' : `cost of ${end.label}`, sign, moved: true };
}

/** Doing something, as a concept: "building homes". Verbs that only move their object go into the sign. */
export function activityEnds(verb: Word, rest: readonly Word[], context: Context): End[] {
  const base = verb.verb ?? verb.norm;
  const particle = /^(?:out|up|off|down|away|back|forward)$/.test(rest[0]?.norm ?? '') ? rest[0] : undefined;
  const object = rest.slice(particle ? 1 : 0);
  const core = object.slice(0, coreLength(object));
  const topic = topicNamedBy([verb, ...core], context.topics);
  const influence = CAUSAL_VERBS.get(particle ? `${base} ${particle.norm}` : base);
  const lowers = /^(?:lowers|harms|eases)$/.test(influence ?? '') || /^(?:ban|abolish|scrap)$/.test(base);
  if (topic)
    return policyEnd(topic).map((end) => (lowers && !topicNamedBy([verb], context.topics) ? turned(end, -1) : end));
  const having = HAVING.get(base);
  if (influence === 'improves') return phraseEnds(object, context).map((end) => bettered(end, 1));
  if (having || (influence && influence !== 'affects' && core.length > 0))
    return phraseEnds(object, context).map((end) => turned(end, having ?? (lowers ? -1 : 1)));
  const state = /^(?:be|feel|become|stay)$/.test(base) ? STATES.get(core.at(-1)?.norm ?? '') : undefined;
  if (state) return [{ label: state.noun, sign: state.sign }];
  const target =
    core.length === 0 && /^(?:to|at|on|for|with|in)$/.test(object[0]?.norm ?? '') && !object[1]?.tag.startsWith('VERB')
      ? object.slice(1, 1 + coreLength(object.slice(1)))
      : [];
  const named = namingWords(target.length > 0 ? target : core)
    .filter((word) => !isEmpty(word))
    .slice(-2);
  const thing = isNoun(named.at(-1)) ? [...(target.length > 0 ? [object[0]] : []), ...named] : [];
  const vague = EMPTY_VERBS.has(base) || THINKING.has(base) || (SAYING.has(base) && base !== 'report');
  if (base === 'be' || (vague && thing.length === 0 && !particle)) return [];
  const way = rest
    .slice(0, core.length + 2)
    .map((word) => DIRECTIONS.get(word.norm))
    .find((found) => found !== undefined);
  const label = [gerundOf(base), labelOf([...(particle ? [particle] : []), ...thing])].join(' ').trim();
  return [{ label, sign: way ?? 1, action: true, moved: way !== undefined }];
}

/** How many words there are up to the head noun. */
export function coreLength(words: readonly Word[]): number {
  let sawNoun = false;
  for (const [index, word] of words.entries()) {
    const modifies =
      tagged(word, 'DET', 'ADJ', 'NUM') ||
      DIRECTIONS.has(word.norm) ||
      (tagged(word, 'ADV') && tagged(words[index + 1], 'ADJ', 'ADV'));
    if (word.norm === "'s") sawNoun = false;
    else if (isNoun(word) && !(sawNoun && ADVERBIAL_NOUNS.has(word.norm))) sawNoun = true;
    else if (tagged(word, 'PRON') && index === 0 && !tagged(words[1], 'NOUN')) return 1;
    else if (word.norm === 'her' && index === 0) continue;
    else if (isGerund(word) && index > 0 && !sawNoun) sawNoun = true;
    else if (sawNoun || !modifies) return index;
  }
  return words.length;
}

function directionAt(core: readonly Word[], index: number): Sign | undefined {
  const { norm } = core[index];
  if (/^(?:little|few)$/.test(norm) && index > 0 && core[index - 1].tag === 'DET') return undefined;
  return /^(?:high school|higher education|high street)/.test(lineOf(core.slice(index)))
    ? undefined
    : DIRECTIONS.get(norm);
}

/** The last few words of a phrase that say which concept it is. */
function namingWords(core: readonly Word[]): Word[] {
  const owner = core.findLastIndex((word) => word.norm === "'s");
  return core
    .filter((word, index) => {
      if (index <= owner || directionAt(core, index) || QUALITIES.has(word.norm)) return false;
      return (
        (tagged(word, 'NOUN', 'PROPN', 'ADJ') || isGerund(word)) &&
        !FILLERS.has(word.norm) &&
        !/^(?:little|few)$/.test(word.norm)
      );
    })
    .slice(-3);
}

function isEmpty(word: Word): boolean {
  const singular = singularOf(word.norm);
  return EMPTY_NOUNS.has(singular) || ANYBODY.has(singular) || word.norm.length < 2;
}

/** Lower case, except for acronyms. */
function labelOf(words: readonly Word[]): string {
  return words.map((word) => (/^\p{Lu}{2,5}s?$/u.test(word.text) ? word.text : word.norm)).join(' ');
}
