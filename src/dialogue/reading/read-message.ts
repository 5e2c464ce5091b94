import type { Agent } from '../../network/agent.js';
import type { Operation } from '../../network/scenario.js';
import { setting } from '../ask-graph.js';
import { stanceAbout } from '../replies.js';
import { type Change, changesIn } from './changes.js';
import type { FindMentions } from './mentions.js';
import { citationIn, namesSource, type Source } from './sources.js';
import { FUNCTION_WORDS, wordSet, wordsOf } from './words.js';

/** What reading takes from the rest of the study. */
export interface Language {
  singular(word: string): string;
  /** The causal claims in a sentence, with their ends in its own words. */
  claims(text: string): Promise<{ cause: string; effect: string; sign: 1 | -1 | 0 }[]>;
  /** A scenario in plain words, as operations on this agent's concepts. Empty if it cannot be compiled. */
  scenario(text: string, agent: Agent, stance?: string): Promise<Operation[]>;
}

/** `about` lists the agent's concepts that the message names. `outside`: it turns on something that is not among them. */
export type Message = { about: string[] } & (
  | { kind: 'evidence'; reports: (Change & { source: Source })[] }
  | { kind: 'hypothetical'; operations: Operation[] }
  | { kind: 'question'; outside: boolean }
  | { kind: 'rhetoric' }
);

const SUPPOSES =
  /\b(?:what if|suppose|supposing|imagine|assume|assuming|hypothetically|let say|pretend|what would happen if|in a world where|^say|^had|^were)\b(?: that| ,)?/;
const CONDITION = /\b(?:if|unless)\b/;
const ASKS =
  /^(?:(?:so|and|but|well|ok|okay) (?:, )?)?(?:what|how|why|where|when|which|who|do you|does|did|is|are|would|will|can|could|should|has|have|tell me|explain)\b/;
const TELLS =
  /^(?:did you (?:know|see|hear|read)|have you (?:seen|heard|read)|are you aware|do you (?:know|reali[sz]e))(?: that| about)? /;
const GOADS =
  /\b(?:admit|agree|stubborn|wrong|trust me|concede|give in|everyone|everybody|stupid|silly|smart|really know|so sure|for me)\b/;
const AFFECTS =
  /\b(?:affects?|effects?|impact|causes?|do to|mean for|leads? to|raises?|lowers?|reduces?|increases?|helps?|hurts?)\b/;
/** Words that ask for a view without naming any subject. */
const SMALL_TALK =
  wordSet(`think thought thoughts view views opinion opinions stand stance position feel believe support oppose
  against favour favor reason reasons main now still then say tell explain mind changed change sure policy proposal plan idea
  issue topic all overall side more much strongly really exactly please good bad way hold hello hi well ok okay but current
  currently take like come convinced effect effects affect impact consequences happen`);

/** Sorts a message into one of four kinds. Only a finding with a source is evidence. */
export async function readMessage(
  text: string,
  agent: Agent,
  find: FindMentions,
  language: Language,
): Promise<Message> {
  const sentences = text.split(/(?<=[.!?])(?<!\b(?:al|Dr|Prof|vs|[A-Z])\.)\s+|\n/).map(wordsOf);
  const words = sentences.flat();
  const line = words.join(' ');
  const about = [...new Set(find(words).map(({ concept }) => concept.id))];
  const read = (said: string[]): Promise<Change[]> => readChanges(said, agent, find, language);

  const reports: (Change & { source: Source })[] = [];
  for (const [at, sentence] of sentences.entries()) {
    if (SUPPOSES.test(sentence.join(' '))) break;
    // "There is a new study. It found that..."
    const continues = at > 0 && /^(?:it|they)$/.test(sentence[0] ?? '') && namesSource(sentences[at - 1]);
    const told = [...(continues ? sentences[at - 1] : []), ...sentence].join(' ').replace(TELLS, '');
    const cited = ASKS.test(told) || /^(?:even )?if /.test(told) ? undefined : citationIn(told.split(' '));
    if (cited)
      reports.push(
        ...(await read(withoutAddress(cited.finding))).map((change) => ({ ...change, source: cited.source })),
      );
  }
  if (reports.length > 0) return { kind: 'evidence', reports, about };

  const asks = text.includes('?') || sentences.some((sentence) => ASKS.test(sentence.join(' ')));
  const supposed = sentences
    .map((sentence) => sentence.join(' '))
    .find((said) => SUPPOSES.test(said) || CONDITION.test(said));
  if (supposed !== undefined) {
    const operations = await suppositionOf(supposed, agent, find, language);
    if (operations.length > 0 || (asks && !GOADS.test(line))) return { kind: 'hypothetical', operations, about };
  }
  if (!asks && citationIn(words) && !GOADS.test(line)) return { kind: 'evidence', reports, about };
  if (!asks || GOADS.test(line)) return { kind: 'rhetoric', about };
  const named = find(words);
  const strange = words.some(
    (word, at) =>
      !FUNCTION_WORDS.has(word) &&
      !SMALL_TALK.has(word) &&
      !AFFECTS.test(word) &&
      !named.some(({ start, end }) => at >= start && at < end),
  );
  const topics = about.filter((id) => !agent.stances.includes(id));
  return {
    kind: 'question',
    about,
    outside: strange && (topics.length === 0 ? !namesStanceInFull(named) : topics.length === 1 && AFFECTS.test(line)),
  };
}

/** What is said about the listener is no part of a finding: "studies show that you are wrong about rents rising". */
function withoutAddress(words: string[]): string[] {
  return words
    .join(' ')
    .replace(/\b(?<!(?:if|when) )(?:you|i am right|admit|anyone who|people who (?:think|believe|say))\b[^,;:]*/g, '')
    .split(' ')
    .filter((word) => word !== '');
}

/** "Do you support the death penalty?" names a stance called "support" by accident. */
function namesStanceInFull(named: ReturnType<FindMentions>): boolean {
  return named.some(({ start, end }) => end - start > 1);
}

/** Rises and falls by their words, then any causal claim that the study's reader finds about another concept. */
async function readChanges(words: string[], agent: Agent, find: FindMentions, language: Language): Promise<Change[]> {
  const changes = changesIn(words, agent, find);
  const claims =
    find(words).length > 1 ? await language.claims(`${words.join(' ').replace(/^[, ]+|[, ]+$/g, '')}.`) : [];
  for (const claim of claims) {
    const [cause, effect] = [claim.cause, claim.effect].map((phrase) => find(wordsOf(phrase)).at(-1));
    if (!cause || !effect || cause.concept === effect.concept) continue;
    if (changes.some(({ concept }) => concept === effect.concept.id)) continue;
    const direction = (claim.sign * cause.sign * effect.sign || 0) as Change['direction'];
    changes.push({ concept: effect.concept.id, cause: cause.concept.id, direction });
  }
  // That others have taken a side is no evidence about the world.
  return changes.filter(
    ({ concept, cause = '' }) => !agent.stances.includes(concept) && !agent.stances.includes(cause),
  );
}

async function suppositionOf(
  sentence: string,
  agent: Agent,
  find: FindMentions,
  language: Language,
): Promise<Operation[]> {
  const marker = SUPPOSES.exec(sentence) ?? CONDITION.exec(sentence);
  const clause = sentence
    .slice((marker?.index ?? 0) + (marker?.[0].length ?? 0))
    .replace(
      /(?: ,| then)? (?:(?:what|how|where) )?(?:would|will|do|does) (?:you|your|that)\b.*| , (?:then )?you .*/,
      '',
    )
    .trim();
  const words = clause.split(' ');
  if (find(words).length === 0 || /^you (?!(?:learn|hear|found|saw|knew|were told))/.test(clause)) return [];
  const stance = stanceAbout(
    agent,
    find(words).map(({ concept }) => concept.id),
  );
  const compiled = await language.scenario(clause.replaceAll(' ,', ','), agent, stance);
  const changes = changesIn(citationIn(words)?.finding ?? words, agent, find).filter(
    ({ direction }) => direction !== 0,
  );
  const operations =
    compiled.length > 0
      ? compiled
      : changes.map(({ concept, direction }) => setting(concept, direction > 0 ? 'high' : 'low'));
  return operations.filter((operation) => !('concept' in operation && agent.stances.includes(operation.concept)));
}
