import type { Strength } from '../../network/agent.js';
import type { SourceDocument } from '../../sources/document.js';
import type { Claim, Quote, Reader, Reading, Topic } from '../reading.js';
import { conceptId } from '../wording/concept-id.js';
import type { Finding } from './clause-links.js';
import type { Context } from './context.js';
import { mentionOf } from './end.js';
import { clausesOf } from './grammar/clauses.js';
import { retag } from './grammar/retag.js';
import { sentencesOf } from './grammar/sentences.js';
import { createTagger, type Tagger } from './grammar/tagger.js';
import { entryAt, times, type Word } from './grammar/word.js';
import { STRENGTH_WORDS } from './lexicon/directions.js';
import { sideIn } from './positions.js';
import { linksOf, statementsOf } from './sentence-links.js';
import { topicMentionedIn, topicWordsOf } from './topics.js';

let tagger: Tagger | undefined;

/** The offline reader: grammar and word lists, with no language model and no network. */
export function createRulesReader(): Reader {
  return {
    name: 'rules',
    read: async (document, topics) => {
      tagger ??= createTagger();
      return readDocument(document, topics, tagger);
    },
  };
}

function readDocument(document: SourceDocument, named: readonly Topic[], tag: Tagger): Reading {
  const topics = named.map(topicWordsOf);
  const reading: Reading = { claims: [], valuations: [], positions: [] };
  let topic = topics.length === 1 ? topics[0] : undefined;
  for (const turn of document.turns) {
    topic = topicMentionedIn(sentencesOf(turn.question ?? '').flat(), topics) ?? topic;
    const context: Context = { topics, topic, outcome: [] };
    for (const tokens of sentencesOf(document.text, turn.start, turn.end)) {
      const words = retag(tag(tokens));
      if (words.at(-1)?.norm === '?') continue;
      const before = context.outcome;
      for (const link of linksOf(statementsOf(clausesOf(words), context), before, context)) {
        const quoted = link.clauses.flatMap((clause) => clause.words);
        reading.claims.push(...claimsOf(link, strengthOf(quoted), quoteOf(document, words)));
      }
      const declared = sideIn(words, context);
      if (declared)
        reading.positions = [
          ...reading.positions.filter((p) => p.topic !== declared.topic),
          { ...declared, quote: quoteOf(document, words) },
        ];
    }
  }
  return reading;
}

function quoteOf(document: SourceDocument, words: readonly Word[]): Quote {
  const start = Math.min(...words.map((word) => word.start));
  return { text: document.text.slice(start, Math.max(...words.map((word) => word.end))), start };
}

function strengthOf(words: readonly Word[]): Strength {
  return words.map((_, index) => entryAt(STRENGTH_WORDS, words, index)?.value).find(Boolean) ?? 'unknown';
}

function claimsOf({ causes, effects, none }: Finding, strength: Strength, quote: Quote): Claim[] {
  return causes.flatMap((cause) =>
    effects
      .filter((effect) => !effect.topic && conceptId(effect.label) !== conceptId(cause.label))
      .map(
        (effect): Claim => ({
          cause: mentionOf(cause),
          effect: mentionOf(effect),
          sign: none ? 0 : times(cause.sign, effect.sign),
          strength,
          quote,
        }),
      ),
  );
}
