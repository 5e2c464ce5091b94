import type { Context } from './context.js';
import type { Finding } from './end.js';
import { type End, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { isGerund, isNoun, lineOf, tagged, type Word } from './grammar/word.js';
import { effectsOf } from './influences.js';
import { headOf } from './labels.js';
import { isSomebody, natureOf } from './lexicon/concepts.js';
import { CAUSAL_VERBS, EMPTY_VERBS, EVERYDAY_VERBS, HAVING, isMental, MOVEMENTS } from './lexicon/verbs.js';
import { activityEnds, endsOf } from './noun-phrases.js';

/** A cause given in passing, inside a noun phrase: "the noise caused by traffic". */
export function describedCauses(words: readonly Word[], context: Context): Finding[] {
  return words.flatMap((word, index) => {
    const cue = /^(?:(?:caused|created|driven|induced|triggered|generated) by|(?:arising|resulting|stemming) from)$/;
    const harmFrom =
      word.norm === 'from' &&
      /^(?:deaths?|loss(?:es)?|damage|injur(?:y|ies)|pollution|noise|stress|income|revenue)$/.test(
        words[index - 1]?.norm ?? '',
      );
    if (!isNoun(words[index - 1]) || !(harmFrom || cue.test(`${word.norm} ${words[index + 1]?.norm}`))) return [];
    if (
      harmFrom &&
      (tagged(words[index + 1], 'PRON') ||
        /^(?:take|keep|prevent|stop|divert|steal)$/.test(
          words.slice(0, index).findLast((earlier) => earlier.tag === 'VERB')?.verb ?? '',
        ))
    )
      return [];
    const start = words.findLastIndex((earlier, at) => at < index && !tagged(earlier, 'NOUN', 'PROPN', 'ADJ')) + 1;
    return [
      {
        causes: endsOf(words.slice(index + (harmFrom ? 1 : 2)), context),
        effects: endsOf(words.slice(start, index), context),
      },
    ];
  });
}

/** "Trees are a good way to cut noise", "has the potential to raise rents", "is effective in preventing floods". */
export function meansTo({ group, rest }: Clause, causes: End[], context: Context): Finding | undefined {
  if (!/^(?:be|have|happen|work|act|prove)$/.test(group?.verb.verb ?? '') || causes.length === 0) return undefined;
  const at = rest
    .slice(0, 7)
    .findIndex(
      (word, index) =>
        /^(?:to|in|at|for|of)$/.test(word.norm) &&
        CAUSAL_VERBS.has(rest[index + 1]?.verb ?? '') &&
        (word.norm === 'to' ? rest[index + 1].verb === rest[index + 1].norm : isGerund(rest[index + 1])),
    );
  const fit =
    /^$|\b(?:way|means|tool|method|strategy|potential|power|ability|capacity|tendency|capable|effective|essential|key|vital|crucial|critical|necessary|useful|helpful|good|great|instrumental|enough|known|successful)$/;
  if (at < 0 || !fit.test(lineOf(rest.slice(0, at))) || (at === 0 && /^(?:be|have)$/.test(group?.verb.verb ?? '')))
    return undefined;
  return { causes, effects: effectsOf(rest[at + 1], rest.slice(at + 2), context)?.ends ?? [], none: group?.negated };
}

/** "Raises yields through irrigation". */
export function channelOf({ group, rest }: Clause, outcome: End[], context: Context): Finding[] {
  const at = rest.findIndex((word) => word.norm === 'through' || word.norm === 'via');
  if (at < 0 || group?.negated || group?.passive) return [];
  return [{ causes: endsOf(rest.slice(at + 1), context), effects: outcome.filter((end) => end.moved) }];
}

/** Whatever an evil does to something, it causes: "the flood swamped the fields". */
export function deedOfForce({ subject, group, rest }: Clause, context: Context): Finding | undefined {
  if (
    !group ||
    group.negated ||
    !isNoun(headOf(subject)) ||
    !isNoun(headOf(rest.slice(tagged(rest[0], 'ADP') ? 1 : 0)))
  )
    return undefined;
  const verb = group.verb.verb ?? 'be';
  if (
    isMental(verb) ||
    EMPTY_VERBS.has(verb) ||
    MOVEMENTS.has(verb) ||
    HAVING.has(verb) ||
    /^(?:in|on|at|to|for|with|from|of)$/.test(rest[0].norm)
  )
    return undefined;
  const causes = endsOf(subject, context).filter((end) => natureOf(end.label)?.kind === 'risk' && !end.topic);
  return causes.length > 0 ? { causes, effects: activityEnds(group.verb, rest, context) } : undefined;
}

/** "More flats, more traffic". */
export function comparativePair(words: readonly Word[], context: Context): Finding | undefined {
  const comma = words.findIndex((word) => word.norm === ',');
  const halves = [words.slice(0, comma), words.slice(comma + 1)];
  if (comma < 0 || halves[1].some((word) => word.norm === ',' || word.norm === 'and')) return undefined;
  const [causes, effects] = halves.map((half) => endsOf(half, context).filter((end) => end.moved));
  return { causes, effects };
}

/** "Cooks the eggs to avoid infection": what is done serves the purpose. */
export function purposesOf({ subject, rest, group }: Clause, done: End[], context: Context): Finding[] {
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
