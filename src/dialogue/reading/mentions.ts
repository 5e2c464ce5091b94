import { groupBy } from '../../core/collections.js';
import { type Agent, type Concept, labelOf } from '../../network/agent.js';
import { directionOf, FUNCTION_WORDS, wordSet, wordsOf } from './words.js';

/** Words `start` to `end` (exclusive) name a concept, or with `sign` -1 its opposite. */
export interface Mention {
  concept: Concept;
  sign: number;
  start: number;
  end: number;
}

export type FindMentions = (words: readonly string[]) => Mention[];

interface Name {
  concept: Concept;
  sign: number;
  stems: string[];
}

/** Words that a name can lose and still mean the same: "crime rate" is "crime". */
const PADDING = wordSet(
  'level rate amount number local public overall average total general neighbourhood neighborhood',
);
/** Last words that say too little alone: "air quality" is not any "quality". */
const VAGUE = wordSet('cost quality value risk time use concern access support trust life people');
/** Pairs such as "traffic congestion" and "rent cost", whose first word will do alone. */
const SELF_EXPLAINING = wordSet('rent traffic noise crime surveillance tax fare parking');
const ECHOES = wordSet('cost congestion pollution camera volume space availability burden');
const SAME: ReadonlyMap<string, string> = new Map([
  ['price', 'cost'],
  ['rental', 'rent'],
  ['home', 'housing'],
  ['house', 'housing'],
]);

/** Finds an agent's concepts in a list of words, by id, label or wording. `singular` undoes inflection. */
export function mentionFinder(agent: Agent, singular: (word: string) => string): FindMentions {
  const stem = (word: string): string => {
    const one = singular(word);
    return (SAME.get(one) ?? one).replace(/(?<=\p{L}{4})(?:ing|ed|e)$/u, '');
  };
  const contentOf = (phrase: string): string[] =>
    wordsOf(phrase.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).filter((word) => !FUNCTION_WORDS.has(word));
  const full = agent.concepts.flatMap((concept) =>
    [
      ...[labelOf(concept), concept.id, ...(concept.wordings ?? [])].map((phrase) => ({ phrase, sign: 1 })),
      ...(concept.opposites ?? []).map((phrase) => ({ phrase, sign: -1 })),
    ].map(({ phrase, sign }) => ({ concept, sign, words: contentOf(phrase) })),
  );
  const short = full
    .filter(({ concept }) => !agent.stances.includes(concept.id))
    .flatMap(({ concept, sign, words }) =>
      shortForms(words, singular).map((form) => ({ concept, sign: sign * form.sign, words: form.words })),
    );
  const named = ({ words, ...rest }: (typeof full)[number]): Name => ({ ...rest, stems: words.map(stem) });
  const unambiguous = [...groupBy(short.map(named), ({ stems }) => stems.join(' ')).values()]
    .filter((names) => names.every(({ concept }) => concept === names[0].concept))
    .flat();
  const names = [...full.map(named), ...unambiguous]
    .filter(({ stems }) => stems.length > 0)
    .sort((a, b) => b.stems.length - a.stems.length);

  return (words) => {
    const content = words.flatMap((word, at) =>
      FUNCTION_WORDS.has(word) && /\p{L}/u.test(word) ? [] : [{ stem: stem(word), at }],
    );
    const found: Mention[] = [];
    for (let next = 0; next < content.length; next++) {
      const name = names.find(({ stems }) => fits(stems, content.slice(next, next + stems.length), words));
      if (!name) continue;
      const start = content[next].at;
      next += name.stems.length - 1;
      found.push({ concept: name.concept, sign: name.sign, start, end: content[next].at + 1 });
    }
    return found;
  };
}

/** In order, or turned round by "of": "the supply of housing". */
function fits(stems: string[], said: { stem: string; at: number }[], words: readonly string[]): boolean {
  if (said.length < stems.length) return false;
  if (stems.every((stem, index) => stem === said[index].stem)) return true;
  return stems.length === 2 && words[said[0].at + 1] === 'of' && stems[0] === said[1].stem && stems[1] === said[0].stem;
}

/** A name without its padding or its own direction ("lower rents" is the opposite of "rents"), and its telling word. */
function shortForms(words: string[], singular: (word: string) => string): { words: string[]; sign: number }[] {
  const sign = words.reduce((product, word) => product * (directionOf(word) || 1), 1);
  const bare = words.filter((word) => directionOf(word) === 0 && !PADDING.has(singular(word)));
  const forms = [bare];
  if (bare.length === 2) {
    const [first, last] = bare.map((word) => SAME.get(singular(word)) ?? singular(word));
    if (!VAGUE.has(last) && !VAGUE.has(first)) forms.push([bare[1]]);
    if (SELF_EXPLAINING.has(first) && ECHOES.has(last)) forms.push([bare[0]]);
  }
  return forms.map((form) => ({ words: form, sign }));
}
