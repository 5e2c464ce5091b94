import { type Context, policyEnd } from './context.js';
import { type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { isGerund, isNoun, lineOf, tagged, type Word } from './grammar/word.js';
import { effectsOf, influenced, influenceOf } from './influences.js';
import { coreLength, headOf } from './labels.js';
import { isSomebody } from './lexicon/concepts.js';
import { CAUSAL_VERBS, EVERYDAY_VERBS, MOVEMENTS, REVERSED_VERBS } from './lexicon/verbs.js';
import { activityEnds, endsOf } from './noun-phrases.js';
import { outcomeOf } from './outcomes.js';
import { isBearer } from './topics.js';

/** Every cause bears on every effect. With `none`, it is said not to. */
export interface Finding {
  causes: End[];
  effects: End[];
  none?: boolean;
}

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

const CAUSE_NOUN = /\b(?:causes?|reasons?|drivers?|sources?|factors?|contributors?) (?:of|for|in|behind|to)\b/;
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
      findings: [finding, ...asides, ...purposesOf(clause, outcome, context)],
      outcome,
      causes: finding.causes,
      driven: true,
    };
  }
  const outcome = outcomeOf(clause, context);
  return { findings: [...asides, ...purposesOf(clause, outcome, context)], outcome, causes: [] };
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

/** A cause given in passing, inside a noun phrase: "the noise caused by traffic". */
function describedCauses(words: readonly Word[], context: Context): Finding[] {
  return words.flatMap((word, index) => {
    const cue = /^(?:(?:caused|created|driven|induced|triggered|generated) by|(?:arising|resulting|stemming) from)$/;
    if (!isNoun(words[index - 1]) || !cue.test(`${word.norm} ${words[index + 1]?.norm}`)) return [];
    const start = words.findLastIndex((earlier, at) => at < index && !tagged(earlier, 'NOUN', 'PROPN', 'ADJ')) + 1;
    return [{ causes: endsOf(words.slice(index + 2), context), effects: endsOf(words.slice(start, index), context) }];
  });
}

function findingOf(clause: Clause, carried: End[] | undefined, context: Context): Finding | undefined {
  const { subject, group, rest } = clause;
  if (!group) return comparativePair(rest, context);
  const base = group.verb.verb ?? group.verb.norm;
  const subjects = (): End[] => carried ?? endsOf(subject, context);
  const none = group.negated || /^(?:nothing|neither)\b/.test(lineOf(subject));
  if (group.passive) {
    const by = rest.findIndex((word) => word.norm === 'by');
    const influence = influenceOf(base, rest.slice(0, Math.max(0, by)))?.influence;
    if (/^(?:attribute|blame)$/.test(base) && /^(?:to|on)$/.test(rest[0]?.norm ?? ''))
      return { causes: endsOf(rest.slice(1), context), effects: subjects(), none };
    if (by < 0 || by > 3 || !influence || (base !== 'drive' && EVERYDAY_VERBS.has(base))) return undefined;
    const effects = subjects().map((end) => influenced(end, influence === 'affects' ? 'harms' : influence));
    return { causes: endsOf(rest.slice(by + 1), context), effects, none };
  }
  if (base === 'die' && /^(?:from|of)$/.test(rest[0]?.norm ?? ''))
    return { causes: endsOf(rest.slice(1), context), effects: [{ label: 'deaths', sign: 1 }], none };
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
  const effects = effectsOf(group.verb, rest, context);
  if (!effects) return undefined;
  if (none && effects.ends.length === 0 && CAUSAL_VERBS.get(base) === 'affects')
    return { causes: subjects(), effects: endsOf(rest, context), none };
  const head = subject[coreLength(subject) - 1]?.norm ?? '';
  let causes = subjects();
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
  if (none && /^(?:give|provide|offer|allow|let)$/.test(base) && !causes.some((end) => end.topic)) return undefined;
  const kindly = /\b(?:positively|favou?rably)\b/.test(lineOf(clause.words)) && CAUSAL_VERBS.get(base) === 'affects';
  return {
    causes,
    effects: kindly ? effects.ends.map((end) => turned(end, -1)) : effects.ends,
    none: none || effects.none,
  };
}

/** "More flats, more traffic". */
function comparativePair(words: readonly Word[], context: Context): Finding | undefined {
  const comma = words.findIndex((word) => word.norm === ',');
  const halves = [words.slice(0, comma), words.slice(comma + 1)];
  if (comma < 0 || halves[1].some((word) => word.norm === ',' || word.norm === 'and')) return undefined;
  const [causes, effects] = halves.map((half) => endsOf(half, context).filter((end) => end.moved));
  return { causes, effects };
}

/** "Cooks the eggs to avoid infection": what is done serves the purpose. */
function purposesOf({ subject, rest, group }: Clause, done: End[], context: Context): Finding[] {
  const at = rest.findIndex(
    (word, index) => word.norm === 'to' && tagged(rest[index + 1], 'VERB') && !isGerund(rest[index + 1]),
  );
  if (at < 0 || !group || group.negated || (at > 0 && isSomebody(rest[at - 1].norm))) return [];
  const used = group.passive && /^(?:use|give|take|need|add|apply|build|install)$/.test(group.verb.verb ?? '');
  if ((at === 0 && !used) || (group.passive && !used && done.some((end) => end.topic))) return [];
  const verb = rest[at + 1].verb ?? '';
  const causal =
    CAUSAL_VERBS.has(verb) && (!EVERYDAY_VERBS.has(verb) || /^(?:avoid|stop|help|save|support)$/.test(verb));
  const means = used ? endsOf(subject, context) : done;
  // Any other purpose counts only when a deed is done for something that matters.
  const effects = causal
    ? (effectsOf(rest[at + 1], rest.slice(at + 2), context)?.ends ?? [])
    : activityEnds(rest[at + 1], rest.slice(at + 2), context).filter(
        (end) => valenceOf(end) && means.every(({ action }) => action) && isNoun(rest[at - 1]),
      );
  return [{ causes: means.filter((cause) => effects.every((effect) => effect.label !== cause.label)), effects }];
}
