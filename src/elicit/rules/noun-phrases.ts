import { gerundOf, singularOf } from '../wording/inflection.js';
import { type Context, policyEnd, referentOf } from './context.js';
import { bettered, type End, priceOf, turned } from './end.js';
import { MODALS } from './grammar/retag.js';
import type { Sign } from './grammar/word.js';
import { isGerund, isNoun, lineOf, setOf, tagged, times, type Word } from './grammar/word.js';
import { coreLength, directionAt, examplesIn, isEmpty, labelOf, listed, namingWords } from './labels.js';
import { ANYBODY, natureOf } from './lexicon/concepts.js';
import { DIRECTION_NOUNS, DIRECTIONS, QUALITIES, WRAPPERS } from './lexicon/directions.js';
import { STATES } from './lexicon/states.js';
import { CAUSAL_VERBS, EMPTY_VERBS, HAVING, isMental, MOVEMENTS } from './lexicon/verbs.js';
import { isReversed, topicNamedBy } from './topics.js';

const PRONOUNS = setOf('it this that they them these');
const THE_POLICY =
  /^(?:the|this|that|such a) (?:whole |new )?(?:plan|policy|proposal|scheme|measure|law|idea|reform|program|programme)$/;
const COMPLEMENTS = setOf(
  `trust_in confidence_in faith_in access_to need_for demand_for support_for competition_for respect_for right_to
  pressure_on strain_on burden_on stress_on damage_to harm_to dependence_on reliance_on exposure_to awareness_about interest_in investment_in participation_in`,
);
/** Heads that only say how their complement is judged: "a positive effect", "the advantages of it". */
const ABSTRACT = setOf(
  'effect impact consequence thing way idea outcome result reason point advantage benefit drawback question example situation case fact',
);

/** The concepts in a noun phrase, or in a list of them. */
export function endsOf(words: readonly Word[], context: Context): End[] {
  const ends: End[] = [];
  for (const part of listed(words)) {
    const found = phraseEnds(part, context);
    // "Less noise and traffic": a bare noun goes the way of the one before it.
    const last = ends.at(-1);
    const alike =
      last?.moved &&
      part.length === 1 &&
      found[0] &&
      (natureOf(found[0].label)?.valence ?? natureOf(last.label)?.valence) === natureOf(last.label)?.valence;
    ends.push(...(alike ? found.map((end) => turned(end, last.sign)) : found));
  }
  // "Factors such as drought" is drought.
  const examples =
    ends.length === 0 && !ANYBODY.has(singularOf(words[coreLength(words) - 1]?.norm ?? '')) ? examplesIn(words) : [];
  return examples.length > 0 ? endsOf(examples, context) : ends;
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
  if (
    /^(?:this|these|such) (?:changes?|situation|factors?|things|problems?|issues?|effects?|trend|process)$/.test(
      lineOf(words),
    )
  )
    return referentOf('this', context);
  if (/^(?:not|without)$/.test(words[0].norm)) return phraseEnds(words.slice(1), context).map((end) => turned(end, -1));
  const doing =
    isGerund(words[0]) &&
    !DIRECTIONS.has(words[0].norm) &&
    (tagged(words[0], 'VERB', 'AUX') || tagged(words[1], 'DET', 'PRON'));
  if (doing) return activityEnds(words[0], words.slice(1), context);
  const core = words.slice(0, coreLength(words));
  const after = words.slice(core.length);
  const head = singularOf(core.at(-1)?.norm ?? '');
  const preposition = after[0]?.norm ?? '';
  const directions = core.flatMap((_, index) => directionAt(core, index) ?? []);
  const moving = (end: End): End => (directions.length > 0 ? turned(end, times(...directions)) : end);
  if (ANYBODY.has(head) && isGerund(after[0])) return activityEnds(after[0], after.slice(1), context).map(moving);
  const topic = topicNamedBy(core, context.topics);
  if (
    topic &&
    !(
      core.length > 1 &&
      natureOf(head)?.valence === -1 &&
      !topicNamedBy(core.slice(-1), context.topics) &&
      !topic.name.includes(head)
    )
  )
    return policyEnd(topic, isReversed(core, topic) ? -1 : 1).map(moving);
  const way = wayOf(after);
  if (way) return phraseEnds(core, context).map((end) => turned(end, way));
  const shift = DIRECTION_NOUNS.get(head);
  if (shift && /^(?:of|in|to|on)$/.test(preposition))
    return phraseEnds(after.slice(1), context).map((end) => turned(end, shift));
  if (/^(?:of|for)$/.test(preposition) && (WRAPPERS.has(head) || DIRECTIONS.has(head) || tagged(core.at(-1), 'NUM')))
    return phraseEnds(after.slice(1), context).map(moving);
  if (/^(?:ability|chance|opportunity|option)$/.test(head) && preposition === 'to' && after[1]?.verb)
    return activityEnds(after[1], after.slice(2), context).map(moving);
  const tail = after.slice(after[1]?.tag === 'VERB' && isGerund(after[1]) && coreLength(after.slice(2)) > 0 ? 2 : 1);
  const inner = tail.slice(0, Math.max(coreLength(tail), isGerund(tail[0]) ? 1 : 0));
  const completed =
    (preposition === 'of' || COMPLEMENTS.has(`${head} ${preposition}`)) && !topicNamedBy(inner, context.topics);
  const complement = completed ? namingWords(inner).filter((word) => !isEmpty(word)) : [];
  const quality = core.map((word) => QUALITIES.get(word.norm)).find((found) => found !== undefined);
  return namedEnds(
    namingWords(core),
    complement.some((word) => isNoun(word) || isGerund(word)) ? [after[0], ...complement.slice(-2)] : [],
  ).map((end) => (quality ? bettered(end, quality) : moving(end)));
}

/** The direction in what follows a noun: "rents going up", "crops being destroyed". */
function wayOf([first, second]: readonly Word[]): Sign | undefined {
  if (!isGerund(first)) return undefined;
  if (/^(?:being|getting)$/.test(first.norm))
    return /^(?:lowers|harms|eases)$/.test(CAUSAL_VERBS.get(second?.verb ?? '') ?? '') ? -1 : undefined;
  const movement =
    MOVEMENTS.get(`${first.verb} ${second?.norm}`) ??
    (tagged(second, 'DET', 'NOUN', 'ADJ') || second?.norm === 'from' ? undefined : MOVEMENTS.get(first.verb ?? ''));
  return movement === 'up' ? 1 : movement === 'down' ? -1 : undefined;
}

/** The concept that a head noun names, with its modifiers and its complement. */
function namedEnds(named: readonly Word[], complement: readonly Word[]): End[] {
  const last = named.at(-1);
  if (!last || (last.tag === 'ADJ' && !natureOf(last.norm))) return [];
  const head = singularOf(last.norm);
  const modifiers = named.slice(0, -1);
  const label = labelOf(modifiers);
  const shift = DIRECTION_NOUNS.get(head);
  if (
    shift &&
    modifiers.some(isNoun) &&
    head !== 'growth' &&
    head !== 'expansion' &&
    (natureOf(label) || !natureOf(head) || head === 'shortage')
  )
    return [{ label, sign: shift, moved: true }];
  const stake = labelOf(modifiers.slice(-1));
  if (/^(?:issue|concern|problem|risk)$/.test(head) && natureOf(stake)?.valence)
    return [bettered({ label: stake, sign: 1 }, -1)];
  const state = STATES.get(modifiers[0]?.norm);
  if (state && (isEmpty(last) || modifiers[0].norm.endsWith('er')))
    return [{ label: state.noun, sign: state.sign, moved: true }];
  if (modifiers[0]?.norm === 'cheaper') return [priceOf({ label: labelOf(named.slice(1)), sign: 1 }, -1)];
  if (isEmpty(last)) {
    const specific = modifiers.some(
      (word) => !isEmpty(word) && (isNoun(word) || !(ANYBODY.has(head) || ABSTRACT.has(head))),
    );
    if (!specific && (complement.length === 0 || ABSTRACT.has(head))) return [];
  }
  return [{ label: labelOf(complement.length > 0 ? [...named.slice(-2), ...complement] : named), sign: 1 }];
}

/** Doing something, as a concept: "building homes". Verbs that only move their object go into the sign. */
export function activityEnds(verb: Word, rest: readonly Word[], context: Context): End[] {
  const base = verb.verb ?? verb.norm;
  if (MODALS.has(base)) return [];
  const particle =
    /^(?:out|up|off|down|away|back|forward)$/.test(rest[0]?.norm ?? '') || lineOf(rest) === 'in'
      ? rest.slice(0, 1)
      : [];
  const object = rest.slice(particle.length);
  const core = object.slice(0, coreLength(object));
  const influence = /^(?:solve|break|grow)$/.test(base)
    ? undefined
    : CAUSAL_VERBS.get([base, ...particle.map((word) => word.norm)].join(' '));
  const lowers = /^(?:lowers|harms|eases)$/.test(influence ?? '') || /^(?:ban|abolish|scrap)$/.test(base);
  const topic = topicNamedBy([verb, ...core], context.topics);
  if (topic)
    return policyEnd(
      topic,
      isReversed([verb, ...core], topic) ||
        core.some((word) => DIRECTIONS.get(word.norm) === -1) ||
        (lowers && topicNamedBy(core, context.topics))
        ? -1
        : 1,
    );
  const having = HAVING.get(base);
  if (influence === 'improves') return phraseEnds(object, context).map((end) => bettered(end, 1));
  if (having === 1 && core.length > 0) return phraseEnds(object, context);
  if ((having && core.length > 0) || (influence && influence !== 'affects' && core.length > 0))
    return phraseEnds(object, context).map((end) => turned(end, having ?? (lowers ? -1 : 1)));
  const state = /^(?:be|feel|become|stay)$/.test(base) ? STATES.get(object[0]?.norm ?? '') : undefined;
  if (state) return [{ label: state.noun, sign: state.sign }];
  if (base === 'be' && (/ed$/.test(object[0]?.norm ?? '') || (tagged(object[0], 'ADJ') && object.length === 1)))
    return [{ label: `being ${object[0].norm}`, sign: 1, action: true }];
  const oblique =
    core.length === 0 && /^(?:to|at|on|for|with|in|into|from|by|about|around)$/.test(object[0]?.norm ?? '')
      ? object.slice(0, 1)
      : [];
  const target = oblique.length > 0 ? object.slice(1, 1 + coreLength(object.slice(1))) : core;
  const named = namingWords(target)
    .filter((word) => !isEmpty(word))
    .slice(-2);
  let thing = isNoun(named.at(-1)) ? labelOf([...oblique, ...named]) : '';
  if (!thing && /^(?:people|somebody|someone)$/.test(core.at(-1)?.norm ?? '')) thing = 'people';
  const manner =
    !thing &&
    /^(?:fast|slowly|early|late|well|badly|alone|indoors|outside|home|hard)$/.exec(
      object.find((word) => !/^(?:so|too|very)$/.test(word.norm))?.norm ?? '',
    );
  if (manner) thing = manner[0];
  const degree = rest.slice(0, core.length + 2).find((word) => /^(?:more|less|fewer|no)$/.test(word.norm));
  const vague =
    EMPTY_VERBS.has(base) ||
    isMental(base) ||
    having !== undefined ||
    (influence !== undefined && !/^(?:deliver|spread|save|grow|heal)$/.test(base));
  // A verb whose object is lost says too little: "requiring", "addressing".
  const stripped =
    !thing &&
    !/^(?:him|her|them|me|us|you)$/.test(object[0]?.norm ?? '') &&
    (tagged(object[0], 'PRON', 'DET', 'SCONJ', 'PART') || /^(?:what|how|that)$/.test(object[0]?.norm ?? '')) &&
    !degree;
  if (
    base === 'be' ||
    stripped ||
    (base === 'come' && /^(?:up|to)$/.test(rest[0]?.norm ?? '')) ||
    (vague && !thing && particle.length === 0)
  )
    return [];
  const label = [gerundOf(base), labelOf(particle), thing].filter(Boolean).join(' ');
  return [{ label, sign: DIRECTIONS.get(degree?.norm ?? '') ?? 1, action: true, moved: degree !== undefined }];
}
