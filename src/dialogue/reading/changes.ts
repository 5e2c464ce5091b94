import { type Agent, type Concept, labelOf } from '../../network/agent.js';
import type { Finding } from '../weigh-evidence.js';
import type { FindMentions, Mention } from './mentions.js';
import { actsOnAnother, directionOf, isCausing, NEGATIONS, saysNoChange, wordSet } from './words.js';

/** What a sentence says happened, whoever says so. */
export type Change = Omit<Finding, 'trust'>;

interface Clause {
  opener: string;
  words: string[];
  mentions: Mention[];
}

const CAUSAL_OPENERS = wordSet('after following since because due thanks despite where when once under with');
const OPENERS = wordSet(', ; : and but while whereas although though so than which');
const BAD =
  /crime|traffic|congestion|pollution|noise|poverty|unemployment|homeless|danger|cost|price|rent|risk|concern/i;
const GOOD = /quality|safety|health|trust|afford|access|security|privacy|wellbeing|employment|wage|job|supply/i;

/** The rises and falls that a sentence reports among the agent's concepts, each with its cause if it names one. */
export function changesIn(words: string[], agent: Agent, find: FindMentions): Change[] {
  const clauses = clausesOf(words, find);
  const isGiven = ({ id, kind }: Concept): boolean => kind === 'policy' || Object.hasOwn(agent.assume, id);
  const isBackground = (clause: Clause): boolean => CAUSAL_OPENERS.has(clause.opener);
  const named = clauses.flatMap((clause) => clause.mentions.map((mention) => ({ clause, mention })));
  const background =
    named.find(({ mention }) => isGiven(mention.concept)) ??
    named.find(({ clause, mention }) => isBackground(clause) && !wayOf(clause, mention, agent));

  return clauses.flatMap((clause, at): Change[] => {
    const others = clause.mentions.filter((mention) => mention !== background?.mention);
    const effect = others.at(-1) ?? (named.length === 1 ? clause.mentions.at(0) : undefined);
    if (
      !effect ||
      clause.words.some(
        (_, place) =>
          place >= effect.end && actsOnAnother(clause.words, place) && !clause.words.slice(place).includes('_'),
      )
    )
      return [];
    const subject =
      others.length > 1 && others[0].concept !== effect.concept ? { clause, mention: others[0] } : background;
    const cause = subject?.mention.concept === effect.concept ? undefined : subject;
    const from = cause ? { cause: cause.mention.concept.id } : {};
    if (saysNoChange(clause.words)) return [{ concept: effect.concept.id, direction: 0, ...from }];

    const { way, denied } = spokenOf(clauses, at, effect, agent);
    if (way === 0) return [];
    if (denied && cause) return [{ concept: effect.concept.id, direction: 0, ...from }];
    // "Rents rose after upzoning was scrapped" says that upzoning lowers them.
    const hasOwnVerb = wayOf(clause, effect, agent) !== 0;
    const causeWay = cause
      ? cause.mention.sign * ((hasOwnVerb && causeWayOf(cause.clause, cause.mention, clause)) || 1)
      : 1;
    const direction = way * effect.sign * (denied ? -1 : 1) > 0 ? 1 : -1;
    if (!cause || causeWay > 0) return [{ concept: effect.concept.id, direction, ...from }];
    // Of any other cause that fell, the news is what then happened.
    return [
      {
        concept: effect.concept.id,
        ...(isGiven(cause.mention.concept) ? { direction: direction > 0 ? -1 : 1, ...from } : { direction }),
      },
    ];
  });
}

function clausesOf(words: string[], find: FindMentions): Clause[] {
  const mentions = find(words);
  const clauses: Clause[] = [{ opener: '', words: [], mentions: [] }];
  for (let at = 0; at < words.length; at++) {
    const clause = clauses[clauses.length - 1];
    const mention = mentions.find(({ start }) => start === at);
    const word = words[at];
    if (mention) {
      // A name becomes one blank word, so that no word inside it is read as a direction.
      clause.mentions.push({ ...mention, start: clause.words.length, end: clause.words.length + 1 });
      clause.words.push('_');
      at = mention.end - 1;
    } else if (
      OPENERS.has(word) ||
      (CAUSAL_OPENERS.has(word) && !/^(?:associated|linked|correlated)$/.test(words[at - 1] ?? ''))
    )
      clauses.push({ opener: word, words: [], mentions: [] });
    else clause.words.push(word);
  }
  return clauses.filter((clause) => clause.words.length > 0);
}

/** A bare name shares a neighbour's verb ("rents and crime fell"), and "did not fall, they rose" is a rise. */
function spokenOf(clauses: Clause[], at: number, effect: Mention, agent: Agent): { way: number; denied: boolean } {
  const said = (clause: Clause | undefined, place: number): { way: number; denied: boolean } => ({
    way: clause ? wayOf(clause, { ...effect, start: place }, agent) : 0,
    denied: clause?.words.some((word, index) => NEGATIONS.has(word) && clause.words[index + 1] !== 'only') ?? false,
  });
  const own = said(clauses[at], effect.start);
  const later = clauses.slice(at + 1);
  const correction = said(later[0]?.mentions.length === 0 ? later[0] : undefined, -1);
  if (own.way !== 0) return own.denied && correction.way === -own.way ? correction : own;
  const before = clauses[at].opener === 'and' && clauses[at].words.length <= 2 ? clauses[at - 1] : undefined;
  const shared = said(before, before?.words.length ?? 0);
  if (shared.way !== 0 || effect.end < clauses[at].words.length - 3) return shared;
  const verb = later.find(
    (clause) => said(clause, -1).way !== 0 && !(said(clause, -1).denied && clause !== later.at(-1)),
  );
  const isOwnVerb =
    verb && (verb.opener === 'and' || verb.mentions.every(({ concept }) => Object.hasOwn(agent.assume, concept.id)));
  return said(isOwnVerb ? verb : undefined, -1);
}

/** The direction word nearest to a name. "Less expensive" and "more affordable" are read as one word. */
function wayOf({ words }: Clause, { concept, start }: Mention, agent: Agent): number {
  const goodness = goodnessOf(concept, agent);
  const ways = words.map((word) => directionOf(word, goodness));
  for (const [at, word] of words.entries()) {
    if ((word !== 'more' && word !== 'less') || !/^(?:expensive|affordable)$/.test(words[at + 1] ?? '')) continue;
    [ways[at], ways[at + 1]] = [0, ways[at] * ways[at + 1]];
  }
  const distance = (at: number): number => Math.abs(at - start - 0.25);
  const pointing = [...ways.keys()].filter((at) => ways[at] !== 0).sort((a, b) => distance(a) - distance(b));
  if (pointing.length > 0) return ways[pointing[0]];
  return words.slice(0, Math.max(0, start)).some(isCausing) ? 1 : 0;
}

/** In the effect's own clause, only the word just before a cause is about it: "fewer cameras raise crime". */
function causeWayOf(clause: Clause, { start }: Mention, effectClause: Clause): number {
  const about =
    clause === effectClause || clause.mentions.length > 1
      ? clause.words.slice(Math.max(0, start - 1), start)
      : clause.words;
  return about.map((word) => directionOf(word)).find((way) => way !== 0) ?? 0;
}

function goodnessOf(concept: Concept, { links, stances }: Agent): number {
  if (concept.kind === 'cost' || concept.kind === 'risk' || BAD.test(labelOf(concept))) return -1;
  if (concept.kind === 'value' || concept.kind === 'trust' || GOOD.test(labelOf(concept))) return 1;
  return Math.sign(links.find(({ from, to }) => from === concept.id && stances.includes(to))?.weight ?? 0);
}
