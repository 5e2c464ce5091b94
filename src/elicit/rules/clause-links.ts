import { influenced, influenceOf } from './causal-verbs.js';
import { type Context, policyEnd } from './context.js';
import type { Finding } from './end.js';
import { bettered, type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { isNoun, lineOf, tagged, type Word } from './grammar/word.js';
import { channelOf, comparativePair, deedOfForce, describedCauses, meansTo, purposesOf } from './indirect-causes.js';
import { effectsOf } from './influences.js';
import { coreLength, examplesIn, headOf } from './labels.js';
import { isSomebody } from './lexicon/concepts.js';
import { DIRECTIONS } from './lexicon/directions.js';
import { CAUSAL_VERBS, EVERYDAY_VERBS, MOVEMENTS, REVERSED_VERBS } from './lexicon/verbs.js';
import { endsOf } from './noun-phrases.js';
import { outcomeOf } from './outcomes.js';
import { isBearer } from './topics.js';

/** What one clause says by itself. */
export interface Meaning {
  findings: Finding[];
  /** What it says comes about, which another clause may explain or follow from. */
  outcome: End[];
  /** The causes that it names. Empty when it only reports a change. */
  causes: End[];
  /** It says what ought to be done, which is no claim about what would follow. */
  proposal?: boolean;
  /** Its verb is causal, even if the cause could not be made out. */
  driven?: boolean;
}

const CAUSE_NOUN =
  /\b(?:causes?|reasons?|drivers?|sources?|factors?|contributors?|predictors?|triggers?|determinants?) (?:of|for|in|behind|to)\b/;
const RESULT_NOUN = /\b(?:results?|consequences?|effects?|products?|outcomes?) of\b/;

/** `carried` stands in for the subject of a clause that has none: "..., which raises rents". */
export function meaningOf(clause: Clause, carried: End[] | undefined, context: Context): Meaning {
  if (isProposal(clause, context)) {
    // After "we should not do it", "that" means doing it.
    const affirmed = clause.group && { ...clause, group: { ...clause.group, negated: false } };
    const done = /^(?:need|have)$/.test(clause.group?.verb.verb ?? '')
      ? endsOf(clause.rest, context)
      : outcomeOf(affirmed ?? clause, context);
    return { findings: purposesOf(clause, done, context), outcome: done, causes: [], proposal: true };
  }
  const finding = findingOf(clause, carried, context);
  const asides = describedCauses(clause.words, context);
  if (finding && finding.effects.length > 0) {
    const outcome = finding.none ? [] : finding.effects;
    return {
      findings: [finding, ...asides, ...channelOf(clause, outcome, context), ...purposesOf(clause, outcome, context)],
      outcome,
      causes: finding.causes,
      driven: true,
    };
  }
  const outcome = outcomeOf(clause, context);
  return {
    findings: [...asides, ...channelOf(clause, outcome, context), ...purposesOf(clause, outcome, context)],
    outcome,
    causes: [],
  };
}

/** "Should" can also foresee: "more homes should lower rents". */
function isProposal({ group, subject, words }: Clause, context: Context): boolean {
  if (!group) return false;
  if (/\b(?:ought|needs?) to\b|^(?:i|we) (?:\w+ )?(?:need|want)\b/.test(lineOf(words.slice(0, group.end + 1))))
    return true;
  if (group.modal !== 'should' && group.modal !== 'must') return false;
  const verb = group.verb.verb ?? '';
  const head = headOf(subject)?.norm ?? '';
  const foresees =
    MOVEMENTS.has(verb) ||
    /^(?:make|lead|result|help|bring|go|come)$/.test(verb) ||
    (CAUSAL_VERBS.has(verb) && !EVERYDAY_VERBS.has(verb));
  const actor =
    isSomebody(head) ||
    isBearer(head, context.topics) ||
    (/^(?:it|they)$/.test(head) && endsOf(subject, context).length === 0);
  return group.modal === 'must' || group.negated || group.passive || actor || !foresees;
}

function findingOf(clause: Clause, carried: End[] | undefined, context: Context): Finding | undefined {
  const { subject, group, rest } = clause;
  if (!group) return comparativePair(rest, context);
  const base = group.verb.verb ?? group.verb.norm;
  const adverb = /\b(?:(positively|favou?rably)|negatively|adversely|inversely)\b/.exec(lineOf(clause.words));
  const manner = adverb ? (adverb[1] ? 1 : -1) : undefined;
  const subjects = (): End[] => carried ?? endsOf(subject, context);
  const none = group.negated || /^(?:nothing|neither)\b/.test(lineOf(subject));
  if (group.passive) {
    const by = rest.findIndex((word) => /^(?:by|through|via)$/.test(word.norm));
    const influence = influenceOf(base, rest.slice(0, Math.max(0, by)))?.influence;
    if (base === 'blame' && rest[0]?.norm === 'for')
      return { causes: subjects(), effects: endsOf(rest.slice(1), context), none };
    // An association counts only when its direction is given: "is linked to higher rents".
    if (/^(?:associate|link|correlate|relate|tie)$/.test(base) && /^(?:with|to)$/.test(rest[0]?.norm ?? '')) {
      const effects = endsOf(rest.slice(1), context).filter(
        (end) =>
          manner ||
          DIRECTIONS.has(rest[1].norm === 'a' || rest[1].norm === 'an' ? rest[2]?.norm : rest[1].norm) ||
          (end.moved && rest[1].norm === 'better'),
      );
      return { causes: subjects(), effects: effects.map((end) => turned(end, manner ?? 1)), none };
    }
    if (/^(?:attribute|blame)$/.test(base) && /^(?:to|on)$/.test(rest[0]?.norm ?? ''))
      return { causes: endsOf(rest.slice(1), context), effects: subjects(), none };
    if (by < 0 || by > 6 || !influence || (base !== 'drive' && EVERYDAY_VERBS.has(base))) return undefined;
    const effects = subjects().map((end) => influenced(end, influence === 'affects' ? 'harms' : influence));
    return { causes: endsOf(rest.slice(by + 1), context), effects, none };
  }
  if (base === 'die' && /^(?:from|of)$/.test(rest[0]?.norm ?? ''))
    return { causes: endsOf(rest.slice(1), context), effects: [{ label: 'deaths', sign: 1 }], none };
  if (
    base === 'require' &&
    isNoun(headOf(subject)) &&
    !isSomebody(headOf(subject)?.norm ?? '') &&
    !none &&
    !rest.some((word) => word.norm === 'to')
  ) {
    const needing = subjects();
    // What a policy requires is what it brings with it.
    return needing.some((end) => end.topic)
      ? { causes: needing, effects: endsOf(rest, context).filter(valenceOf) }
      : { causes: endsOf(rest, context), effects: needing };
  }
  const purpose = base === 'need' ? coreLength(rest) : -1;
  if (purpose > 0 && rest[purpose]?.norm === 'for' && !none)
    return { causes: endsOf(rest.slice(0, purpose), context), effects: endsOf(rest.slice(purpose + 1), context) };
  if (
    REVERSED_VERBS.has(`${base} ${rest[0]?.norm}`) &&
    !isSomebody(subject.at(-1)?.norm ?? '') &&
    !tagged(subject[0], 'PRON')
  )
    return { causes: endsOf(rest.slice(1), context), effects: subjects(), none };
  const after = (words: readonly Word[]): End[] => endsOf(words.slice(coreLength(words) + 1), context);
  const opens = (pattern: RegExp, words: readonly Word[]): boolean =>
    pattern.test(lineOf(words.slice(0, coreLength(words) + 1)));
  if (base === 'be' || base === 'include') {
    const role = rest.slice(/^one of\b/.test(lineOf(rest)) ? 2 : rest[0]?.norm === 'among' ? 1 : 0);
    if (opens(CAUSE_NOUN, role)) return { causes: subjects(), effects: after(role), none };
    if (opens(RESULT_NOUN, rest)) return { causes: after(rest), effects: subjects(), none };
    if (opens(CAUSE_NOUN, subject)) return { causes: endsOf(rest, context), effects: after(subject), none };
    if (opens(RESULT_NOUN, subject)) return { causes: after(subject), effects: endsOf(rest, context), none };
  }
  const as = rest.findIndex((word, index) => word.norm === 'as' && opens(CAUSE_NOUN, rest.slice(index + 1)));
  if (as > 0) return { causes: endsOf(rest.slice(0, as), context), effects: after(rest.slice(as + 1)), none };
  if (manner && CAUSAL_VERBS.get(base) === 'affects')
    return { causes: subjects(), effects: endsOf(rest, context).map((end) => bettered(end, manner)), none };
  const effects = effectsOf(group.verb, rest, context);
  if (!effects) return meansTo(clause, subjects(), context) ?? (carried ? undefined : deedOfForce(clause, context));
  if (none && effects.ends.length === 0 && CAUSAL_VERBS.get(base) === 'affects')
    return { causes: subjects(), effects: endsOf(rest, context), none };
  const head = subject[coreLength(subject) - 1]?.norm ?? '';
  let causes = subjects();
  // "Many factors raise rents, including taxes".
  if (causes.length === 0 && /^(?:factors|things|issues|problems)$/.test(head))
    causes = endsOf(examplesIn(rest), context);
  const bearer = !carried && isBearer(head, context.topics) && !causes.some((end) => end.topic);
  // While personalization is being weighed, what "the chatbot" would do is what the personalized one would do.
  if (bearer) causes = group.modal && !none && subject[0].norm === 'the' ? policyEnd(context.topic) : [];
  const acts =
    !carried && isSomebody(head) && !causes.some((end) => end.moved) && (EVERYDAY_VERBS.has(base) || group.past);
  if (acts || causes.length === 0)
    return { causes: [], effects: none ? effects.ends.map((end) => turned(end, -1)) : effects.ends };
  // "Without it we would not cut crime" affirms the link.
  if (none && carried?.every((end) => end.sign < 0))
    return { causes, effects: effects.ends.map((end) => turned(end, -1)) };
  // "The lorries cannot deliver food" tells of less food, and denies nothing.
  if (
    none &&
    EVERYDAY_VERBS.has(base) &&
    (/^(?:can|could)$/.test(group.modal ?? '') || /^(?:give|provide|offer|allow)$/.test(base)) &&
    !causes.some((end) => end.topic)
  )
    return { causes: [], effects: effects.ends.map((end) => turned(end, -1)) };
  // Of all that a policy hands out, only what is more, better or wanted is a consequence.
  const handed =
    causes.some((end) => end.topic) &&
    /^(?:give|offer|provide)$/.test(base) &&
    !rest.some((word) => DIRECTIONS.has(word.norm));
  return { causes, effects: effects.ends.filter((end) => !handed || valenceOf(end)), none: none || effects.none };
}
