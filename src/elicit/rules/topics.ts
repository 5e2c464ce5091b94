import type { Topic } from '../reading.js';
import { singularOf } from '../wording/inflection.js';
import { sentencesOf } from './grammar/sentences.js';
import { setOf, type Token } from './grammar/word.js';
import { EMPTY_NOUNS, natureOf } from './lexicon/concepts.js';

/** A topic, ready to be looked for. */
export interface TopicWords {
  name: string;
  /** The stems of the name and of each alias. */
  wordings: string[][];
  /** Stems that name the policy even alone: "cameras", but not the "wage" of "minimum wage". */
  keys: ReadonlySet<string>;
  /** Whether "they" can stand for it. */
  plural: boolean;
}

const GRAMMAR = setOf(
  `a an the of in on for to and or with as by from at is are be should would do does have has there its their every
  us more it this that 's`,
);
const TOO_GENERAL = setOf(
  `control policy plan law rule program programme scheme reform system ban limit public national government legal use
  free state city local street people society good minimum basic mandatory zone lane charge cap`,
);
const REVERSING = setOf('ban abolish limit restrict cap cut censor prohibit');

/** A stem shared by "personalize", "personalized" and "personalization", but not by "personal". */
export function stemOf(norm: string): string {
  const word = singularOf(norm).replace(/is(?=ation$|e$|ed$|ing$)/, 'iz');
  const stem = word.replace(/(?:ation|ing|ed|e)$/, '').replace(/([bgmnpt])\1$/, '$1');
  return stem.length < 3 ? word : stem;
}

function contentOf(words: readonly Token[]): string[] {
  return words.flatMap(({ norm }) => norm.split('-')).filter((norm) => /\p{L}/u.test(norm) && !GRAMMAR.has(norm));
}

export function topicWordsOf(topic: Topic): TopicWords {
  const phrases = [topic.name, ...topic.aliases].map((phrase) => sentencesOf(phrase).flat());
  const heads = phrases.map((phrase) => {
    const preposition = phrase.findIndex(({ norm }, index) => index > 0 && /^(?:of|in|on|for|to)$/.test(norm));
    return contentOf(preposition > 0 ? phrase.slice(0, preposition) : phrase).at(-1) ?? '';
  });
  const distinctive = (word: string): boolean =>
    word !== '' && !natureOf(word) && !TOO_GENERAL.has(singularOf(word)) && !EMPTY_NOUNS.has(singularOf(word));
  // Only the name lends its head: the alias "apartment buildings" does not make every building the policy.
  const keys = topic.name.includes('?') ? contentOf(phrases[0]) : heads.slice(0, 1);
  const wordings = phrases.map((phrase) => contentOf(phrase).map(stemOf)).filter((stems) => stems.length > 0);
  const reverses = wordings[0]?.some((stem) => REVERSING.has(stem));
  return {
    name: topic.name,
    wordings,
    keys: new Set(reverses ? [] : keys.filter(distinctive).map(stemOf)),
    plural: heads.some((head) => singularOf(head) !== head),
  };
}

/** The topic that a short phrase names, if any. */
export function topicNamedBy(words: readonly Token[], topics: readonly TopicWords[]): TopicWords | undefined {
  const stems = contentOf(words).map(stemOf);
  if (stems.length === 0) return undefined;
  return (
    topics.find(({ wordings }) => wordings.some((wording) => wording.every((stem) => stems.includes(stem)))) ??
    topics.find(({ name, wordings: [wording = []], keys }) => {
      const shared = stems.filter((stem) => wording.includes(stem));
      if (wording.some((stem) => REVERSING.has(stem))) return shared.some((stem) => REVERSING.has(stem));
      if (!name.includes('?')) return shared.some((stem) => keys.has(stem));
      return shared.length >= 2 || (stems.length === 1 && keys.has(stems[0]));
    })
  );
}

/** The topic that a longer stretch mentions last: "So much for cameras. What about upzoning?" */
export function topicMentionedIn(words: readonly Token[], topics: readonly TopicWords[]): TopicWords | undefined {
  for (let end = words.length; end > 0; end--) {
    const topic = topicNamedBy(words.slice(end - 1, end + 3), topics);
    if (topic) return topic;
  }
  return undefined;
}
