import { singularOf } from '../wording/inflection.js';
import type { Context } from './context.js';
import { bettered, type End, turned, valenceOf } from './end.js';
import { isGerund, isNoun, lineOf, tagged, type Word } from './grammar/word.js';
import { coreLength, headOf } from './labels.js';
import { isSomebody, natureOf } from './lexicon/concepts.js';
import { EFFECT_NOUNS } from './lexicon/directions.js';
import { LEVELS, STATES } from './lexicon/states.js';
import { CAUSAL_VERBS, type Influence } from './lexicon/verbs.js';
import { activityEnds, endsOf } from './noun-phrases.js';
import { happening, stateOf } from './outcomes.js';

/** What a predicate does to the world. With `none`, it says that these concepts are left as they are. */
export interface Effects {
  ends: End[];
  none?: boolean;
}

const COMPELLING =
  /^(?:make|let|help|allow|enable|force|cause|lead|encourage|push|drive|prompt|get|motivate|incentivi[sz]e|empower|permit|compel|inspire|teach)$/;
const HANDING_OVER = /^(?:give|offer|provide|deliver|add|allow|permit|supply|generate|produce)$/;
const TOO_BROAD = /^(?:answers?|responses?|information|info|news|content)$/;
const SPEECH =
  /\b(?:answers?|responses?|information|info|news|content|warnings?|summary|facts?|details?|lists?|highlights|data|examples?|lines?|notifications?)\b/;
const HINDERING =
  /^(?:prevent|stop|keep|discourage|deter|block|bar|protect|save|shield|hinder|restrict|prohibit|dissuade)$/;

/** The effects that a verb and what follows it ascribe to its subject. Undefined when the verb is not causal. */
export function effectsOf(verb: Word, rest: readonly Word[], context: Context): Effects | undefined {
  const base = verb.verb ?? verb.norm;
  const idiom = idiomaticEffects(base, rest, context);
  if (idiom) return idiom;
  const embedded = embeddedEffects(base, rest, context);
  if (embedded?.length) return { ends: embedded };
  const found = influenceOf(base, rest);
  // To bring something up is to mention it.
  if (
    !found ||
    (base === 'bring' && (rest[0]?.norm === 'up' || (tagged(rest[0], 'PRON', 'DET') && rest[1]?.norm === 'up')))
  )
    return undefined;
  let { object } = found;
  const first = coreLength(object);
  // "Gives families peace of mind": the first object only receives.
  if (/^(?:give|offer|save|bring|provide|cause)$/.test(base)) {
    const receiver = object.slice(0, first).findIndex((word) => isSomebody(word.norm) || word.norm === 'them');
    const gift = object.slice(receiver + (object[receiver + 1]?.norm === 'with' ? 2 : 1));
    if (receiver >= 0 && tagged(gift[0], 'DET', 'NOUN', 'ADJ', 'ADV')) object = gift;
    else if (first > 0 && (tagged(object[first], 'DET') || (base === 'provide' && object[first]?.norm === 'with')))
      object = object.slice(tagged(object[first], 'DET') ? first : first + 1);
  }
  const effectOn = found.influence === 'raises' ? effectNounEffects(object, context) : undefined;
  if (effectOn) return effectOn;
  if (base === 'save' && /\bmoney\b/.test(lineOf(object))) return { ends: [{ label: 'cost', sign: -1, moved: true }] };
  if (/^(?:help|aid)$/.test(base) && isGerund(object[1]) && /^(?:with|in)$/.test(object[0].norm))
    object = object.slice(1);
  // Giving an answer or adding a line is only doing something, unless the thing given is more, better or wanted.
  const handsOver = HANDING_OVER.test(base) && found.object.length === rest.length;
  const ends = endsOf(object, context).filter((end) => {
    if (base === 'slow' && isSomebody(end.label)) return false;
    return (
      !(handsOver ? SPEECH : TOO_BROAD).test(end.label) || found.influence !== 'raises' || end.moved || valenceOf(end)
    );
  });
  if (found.influence === 'affects') {
    // To "affect" anything but an evil is, in ordinary talk, to harm it. Otherwise the verb gives no sign.
    const harmed =
      base === 'affect' || base === 'impact'
        ? ends.filter((end) => valenceOf(end) === 1 || (!valenceOf(end) && !end.action && !isSomebody(end.label)))
        : [];
    return { ends: harmed.map((end) => bettered(end, -1)) };
  }
  return { ends: ends.map((end) => influenced(end, found.influence)) };
}

/** A causal verb's meaning, with its particles wherever they stand: "brings down rents", "brings rents down". */
export function influenceOf(
  base: string,
  rest: readonly Word[],
): { influence: Influence; object: readonly Word[] } | undefined {
  const words = rest.slice(
    Math.max(
      0,
      rest.findIndex((word) => !word.norm.endsWith('ly') || word.tag !== 'ADV'),
    ),
  );
  for (const length of [3, 2, 1]) {
    const influence =
      words.length >= length ? CAUSAL_VERBS.get(`${base} ${lineOf(words.slice(0, length))}`) : undefined;
    if (influence) return { influence, object: words.slice(length) };
  }
  const particle = words.findIndex(
    (word, index) => index > 0 && index < 7 && /^(?:up|down|away|out|back)$/.test(word.norm),
  );
  const split = particle > 0 ? CAUSAL_VERBS.get(`${base} ${words[particle].norm}`) : undefined;
  if (split) return { influence: split, object: words.slice(0, particle) };
  const influence = CAUSAL_VERBS.get(base);
  return influence && { influence, object: words };
}

export function influenced(end: End, influence: Influence): End {
  if (influence === 'improves' && end.moved) return end;
  if (influence === 'worsens' || influence === 'improves') return bettered(end, influence === 'improves' ? 1 : -1);
  const valence =
    valenceOf(end) ?? (influence === 'eases' ? -1 : influence === 'harms' || influence === 'protects' ? 1 : undefined);
  if (influence === 'raises' || influence === 'protects') return { ...end, valence, moved: true };
  // "Eases the lack of housing" raises housing.
  return { ...turned(end, -1), valence };
}

function idiomaticEffects(base: string, rest: readonly Word[], context: Context): Effects | undefined {
  const line = lineOf(rest);
  if (
    /^(?:save|waste|take|cost)$/.test(base) &&
    /^(?:\w+ ){0,4}time\b/.test(line) &&
    !/\b(?:my|your|their) time\b/.test(base === 'take' ? line : '')
  )
    return { ends: [{ label: 'time spent', sign: base === 'save' || /\bless\b/.test(line) ? -1 : 1, moved: true }] };
  const role =
    base === 'play' && /^an? (?:\w+ ){0,2}(?:role|part) in /.test(line)
      ? rest.findIndex((word) => word.norm === 'in')
      : -1;
  if (role > 0) return { ends: endsOf(rest.slice(role + 1), context) };
  const deprived = /^(?:deprive|rob|strip)$/.test(base) ? rest.findIndex((word) => word.norm === 'of') : -1;
  if (deprived > 0) return { ends: endsOf(rest.slice(deprived + 1), context).map((end) => bettered(end, -1)) };
  if (base === 'be' && /^(?:\w+ )?to blame for /.test(line))
    return { ends: endsOf(rest.slice(rest.findIndex((word) => word.norm === 'for') + 1), context) };
  if (base === 'displace' && isSomebody(headOf(rest)?.norm ?? ''))
    return { ends: [{ label: 'displacement', sign: 1, moved: true }] };
  if (base === 'kill' && isSomebody(headOf(rest)?.norm ?? ''))
    return { ends: [{ label: 'deaths', sign: 1, moved: true }] };
  if (base === 'put' && /^an? (?:stop|end) to /.test(line))
    return { ends: endsOf(rest.slice(3), context).map((end) => influenced(end, 'eases')) };
  const off = /^(?:take|shave|knock)$/.test(base) ? rest.slice(0, 4).findIndex((word) => word.norm === 'off') : -1;
  if (off > 0 && /^(?:something|a |\d|thousands)/.test(line))
    return { ends: endsOf(rest.slice(off + 1), context).map((end) => turned(end, -1)) };
  const going = base === 'keep' ? rest.slice(0, 5).findIndex((word) => /^(?:going|running)$/.test(word.norm)) : -1;
  if (going > 0 && rest[going - 1].norm !== 'from')
    return { ends: endsOf(rest.slice(0, going), context).map((end) => influenced(end, 'protects')) };
  if (base === 'cost') {
    const lost = endsOf(rest.slice(tagged(rest[0], 'PRON') ? 1 : 0), context).filter(
      (end) => end.label !== 'money' && (valenceOf(end) === 1 || (tagged(rest[0], 'PRON') && rest[1]?.norm === 'the')),
    );
    if (lost.length > 0) return { ends: lost.map((end) => bettered(end, -1)) };
    return {
      ends: [{ label: 'cost', sign: /^less\b/.test(line) ? -1 : 1, moved: true }],
      none: /^nothing\b/.test(line),
    };
  }
  if (
    /^(?:push|price|force|drive)$/.test(base) &&
    rest.slice(0, 5).some((word) => word.norm === 'out') &&
    rest.slice(0, 4).some((word) => isSomebody(word.norm))
  )
    return { ends: [{ label: 'displacement', sign: 1, moved: true }] };
  if (base === 'do' && /^(?:nothing|anything|a thing|much|little) (?:at all )?(?:for|about|to)\b/.test(line)) {
    const at = rest.findIndex((word) => /^(?:for|about|to)$/.test(word.norm));
    const inner = tagged(rest[at + 1], 'VERB') ? effectsOf(rest[at + 1], rest.slice(at + 2), context)?.ends : undefined;
    return { ends: inner ?? endsOf(rest.slice(at + 1), context), none: true };
  }
  if (base === 'put' && rest.slice(1, 3).some((word) => word.norm === 'off') && isSomebody(rest[0].norm))
    return {
      ends: endsOf(rest.slice(rest.findIndex((word) => word.norm === 'off') + 1), context).map((end) =>
        turned(end, -1),
      ),
    };
  if (base === 'be' && /^an? (?:\w+ ){0,4}(?:concern|risk|issue|problem)\b/.test(line))
    return { ends: endsOf(rest, context).filter((end) => end.moved) };
  if (base === 'put' && /\b(?:at risk|in danger|in jeopardy)\b/.test(line))
    return { ends: endsOf(rest, context).map((end) => bettered(end, -1)) };
  if (base === 'make' && /^(?:more )?money\b/.test(line)) return { ends: [{ label: 'profit', sign: 1, moved: true }] };
  if (
    base === 'be' &&
    /^(?:\w+ )?(?:good|bad|better|worse|great|terrible|harmful|beneficial|detrimental|essential|vital|crucial) (?:for|to) /.test(
      line,
    )
  ) {
    const at = rest.findIndex((word) => word.norm === 'for' || word.norm === 'to');
    const way = /^(?:bad|worse|terrible|harmful|detrimental)$/.test(rest[at - 1].norm) ? -1 : 1;
    return tagged(rest[at + 1], 'VERB')
      ? undefined
      : { ends: endsOf(rest.slice(at + 1), context).map((end) => bettered(end, way)) };
  }
  if (base === 'be' && /^(?:\w+ )?(?:responsible|necessary|needed) for /.test(line))
    return { ends: endsOf(rest.slice(rest.findIndex((word) => word.norm === 'for') + 1), context) };
  if (
    base === 'be' &&
    /^an? (?:\w+ )?(?:invasion|violation|breach|waste|threat|danger|infringement|deterrent|barrier) (?:of|to|on) /.test(
      line,
    )
  )
    return { ends: endsOf(rest.slice(coreLength(rest) + 1), context).map((end) => turned(end, -1)) };
  return /^(?:have|make|put|place|take)$/.test(base) ? effectNounEffects(rest, context) : undefined;
}

/** "A negative effect on fishing", "no difference to crime", "downward pressure on rents". */
function effectNounEffects(words: readonly Word[], context: Context): Effects | undefined {
  const length = coreLength(words);
  const noun = singularOf(words[length - 1]?.norm ?? '');
  if (!EFFECT_NOUNS.has(noun) || !/^(?:on|to|upon|for|in)$/.test(words[length]?.norm ?? '')) return undefined;
  const manner = lineOf(words.slice(0, length));
  const ends = endsOf(words.slice(length + 1), context);
  if (/\b(?:no|any|little|zero|much)\b/.test(manner)) return { ends, none: true };
  if (/\b(?:up|down)ward\b/.test(manner))
    return { ends: ends.map((end) => turned(end, manner.includes('upward') ? 1 : -1)) };
  if (/\b(?:positive|beneficial|good)\b/.test(manner)) return { ends: ends.map((end) => bettered(end, 1)) };
  if (/^(?:pressure|strain|burden|stress)$/.test(noun))
    return { ends: endsOf(words, context).map((end) => ({ ...end, moved: true })) };
  const harmful =
    /\b(?:negative|bad|adverse|harmful|detrimental|devastating|chilling|terrible|toll|serious|severe)\b/.test(manner);
  return { ends: harmful ? ends.map((end) => bettered(end, -1)) : [] };
}

/** A verb that takes a small clause: "makes streets safer", "helps police catch thieves", "stops people speeding". */
function embeddedEffects(base: string, rest: readonly Word[], context: Context): End[] | undefined {
  const from = rest.findIndex((word) => word.norm === 'from' || word.norm === 'against');
  if (HINDERING.test(base) && from >= 0 && from < 6) {
    const hindered = isGerund(rest[from + 1])
      ? happening(rest.slice(0, from), rest[from + 1], rest.slice(from + 2), context)
      : endsOf(rest.slice(from + 1), context);
    return hindered.map((end) => turned(end, -1));
  }
  if (COMPELLING.test(base)) {
    const bare = /^(?:make|let|help)$/.test(base);
    const at = rest.findIndex((word, index) => {
      if (word.verb !== word.norm || index > 7) return false;
      if (rest[index - 1]?.norm === 'to')
        return tagged(word, 'VERB', 'AUX') || (index > 1 && isSomebody(rest[index - 2].norm));
      return (
        bare &&
        (tagged(word, 'VERB', 'AUX')
          ? index > 0 || base === 'help'
          : index > 0 && isSomebody(rest[index - 1].norm) && !STATES.has(word.norm))
      );
    });
    if (at >= 0 && !(base === 'make' && rest[at - 1]?.norm === 'to')) {
      const actor = rest.slice(0, at).filter((word) => word.norm !== 'to' && word.tag !== 'ADV');
      const inner = /^(?:catch|solve)$/.test(rest[at].norm)
        ? activityEnds(rest[at], rest.slice(at + 1), context)
        : effectsOf(rest[at], rest.slice(at + 1), context)?.ends;
      const ends = inner?.length ? inner : happening(actor, rest[at], rest.slice(at + 1), context);

      const way = actor.at(-1)?.norm === 'not' ? -1 : 1;
      return ends
        .filter((end) => !/^(?:allow|let|permit|get)$/.test(base) || end.action || valenceOf(end))
        .map((end) => ({
          ...turned(end, way),
          valence: valenceOf(end) ?? (/^(?:help|enable|empower)$/.test(base) ? end.sign : undefined),
        }));
    }
  }
  if (!/^(?:make|keep|leave|render)$/.test(base)) return undefined;
  const start = rest.findIndex(
    (word, index) =>
      index > 0 &&
      (isNoun(rest[index - 1]) || tagged(rest[index - 1], 'PRON') || isGerund(rest[index - 1])) &&
      (tagged(word, 'ADJ', 'ADV') ||
        STATES.has(word.norm) ||
        LEVELS.has(word.norm) ||
        /^a (?:lot|bit|little)/.test(lineOf(rest.slice(index)))),
  );
  if (start < 0 || start > 7) return undefined;
  return stateOf(rest.slice(0, start), rest.slice(start), context).map((end) => ({
    ...end,
    moved: true,
    valence: end.valence ?? natureOf(end.label)?.valence,
  }));
}
