import { groupBy } from '../../core/collections.js';
import type { Operation } from '../../network/scenario.js';
import { natureOf } from '../rules/lexicon/concepts.js';
import { type Mention, mentionFinder, type Nameable } from './mentions.js';
import {
  APPROVING,
  FRAME,
  NEGATIONS,
  OPINIONS,
  OPPOSING,
  stemOf,
  WAY_OF,
  type Way,
  wordsOf,
} from './question-words.js';

/** A question in the study's concepts. */
export interface QuestionReading {
  /** A yes means that the concept is high (1) or low (-1). 0 when the words name it but do not say. */
  named: { concept: string; sign: number }[];
  /** The question asks for the first of those and nothing else. */
  exact: boolean;
  /** What an exact question itself supposes: "if rents rose", or the cause in "does traffic raise noise?". */
  given: Operation[];
}

const MAX_NAMED = 3;
/** Words that may go unread in an exact question. One about support may describe the policy at some length. */
const SPARE_WORDS = { belief: 1, stance: 6 };
/** The ends of a scale, and both sides of a choice, say nothing of which way a high answer goes. */
const GLOSS =
  /\([^)]*\d[^)]*\)|\b(?:on|from|using) a scale\b[^,?.]*|\b(?:where |with )?\d+ ?(?:=|is|means|being) [^,?.]*/gi;
const OTHER_SIDE =
  /\s+or\s+(?:not|oppose|against|disagree|disapprove(?: of)?|bad|decrease|fall|down|lower|worse|less|unlikely)\b/gi;
const CONDITION = /^(?:if|suppose|supposing|assuming|imagine)\b([^,]+),(.+)$|^(.+?)\b(?:even )?(?:if|assuming)\b(.+)$/i;
const CLAUSE_END = /[.?!;:]+(?:\s+|$)|\b(?:because|since|but|although|whereas)\b(?! of)/i;

const NOTHING: QuestionReading = { named: [], exact: false, given: [] };

/** Reads questions and statements by their words alone: no model is asked, and no number comes from here. */
export function questionReader(known: Nameable): (question: string) => QuestionReading {
  const find = mentionFinder(known);
  const read = (clause: string): QuestionReading => {
    const words = wordsOf(clause);
    return readClause(words.map(stemOf), find(words), known);
  };
  const readSentence = (sentence: string): QuestionReading => {
    const parts = CONDITION.exec(sentence.trim());
    if (!parts) return read(sentence);
    const [main, condition] = [read(parts[2] ?? parts[3]), parts[1] ?? parts[4]];
    const words = wordsOf(condition);
    const mentions = find(words);
    const given = mentions.length === 1 ? supposing(mentions[0], outside(words.map(stemOf), mentions)) : [];
    return { ...main, exact: main.exact && given.length > 0, given: [...main.given, ...given] };
  };
  return (question) => {
    const clauses = question
      .replace(GLOSS, ' ')
      .replace(OTHER_SIDE, '')
      .split(CLAUSE_END)
      .filter((clause) => wordsOf(clause).some((word) => !FRAME.has(stemOf(word))));
    const readings = clauses.map(readSentence);
    // "Do you agree?" beside a statement adds nothing to it.
    const telling = readings.filter(
      (reading, index) => reading.named.length > 0 || wordsOf(clauses[index]).some((word) => isUnread(stemOf(word))),
    );
    if (telling.length === 1 && telling[0].exact) return telling[0];
    const named = telling.flatMap((reading) => reading.named).sort((a, b) => Math.abs(b.sign) - Math.abs(a.sign));
    return {
      ...NOTHING,
      named: [...groupBy(named, ({ concept }) => concept).values()].map(([first]) => first).slice(0, MAX_NAMED),
    };
  };
}

function readClause(stems: string[], mentions: Mention[], { stances }: Nameable): QuestionReading {
  const rest = outside(stems, mentions);
  const unread = rest.filter(isUnread).length;
  const policy = mentions.find(({ stance }) => stance);
  const effect = mentions.findLast(({ stance }) => !stance);
  const cause = policy ?? (mentions.length > 1 ? mentions[0] : undefined);
  // In "rents will rise because of upzoning" the cause comes last, and every word is about the effect.
  const split = cause && effect && cause.start < effect.start ? cause.end : 0;
  const [before, after] = [outside(stems.slice(0, split), mentions), outside(stems, mentions, split)];
  const judges = rest.some((stem) => JUDGING.has(stem));
  const claims =
    effect &&
    !judges &&
    (after.some((stem) => WAY_OF.has(stem) || stem === MAKE || stem === LEAD) || unread === 0 || effect.isState);

  const stance =
    policy?.stance ??
    (stances.length === 1 && mentions.length === 0 && unread === 0 && judges && !rest.includes(AGREE)
      ? { id: stances[0], sign: 1 }
      : undefined);
  if (stance && !claims) {
    const explicit =
      rest.some(
        (stem) =>
          APPROVING.has(stem) || OPPOSING.has(stem) || OPINIONS.has(stem) || (NEGATIONS.has(stem) && unread === 0),
      ) ||
      (unread === 0 && !rest.some((stem) => WAY_OF.has(stem)));
    const verdict = rest.some((stem) => WAY_OF.get(stem) === 'better' || WAY_OF.get(stem) === 'worse');
    const against = rest.filter(
      (stem) =>
        NEGATIONS.has(stem) ||
        OPPOSING.has(stem) ||
        WAY_OF.get(stem) === 'worse' ||
        (explicit && WAY_OF.get(stem) === 'down'),
    );
    const sign = explicit || verdict ? stance.sign * (policy?.sign ?? 1) * (-1) ** against.length : 0;
    const exact =
      explicit && unread <= (rest.some((stem) => BACKING.has(stem)) ? SPARE_WORDS.stance : SPARE_WORDS.belief);
    return { named: [{ concept: stance.id, sign }], exact, given: [] };
  }
  if (!effect?.concept) return NOTHING;
  if (!claims) return { ...NOTHING, named: [{ concept: effect.concept.id, sign: 0 }] };
  const denied = before.filter((stem) => NEGATIONS.has(stem)).length;
  return {
    named: [{ concept: effect.concept.id, sign: direction(effect, after) * (-1) ** denied }],
    exact: unread <= SPARE_WORDS.belief && mentions.length <= 2,
    given: cause
      ? supposing(
          cause,
          before.filter((stem) => !NEGATIONS.has(stem)),
        )
      : [],
  };
}

const [MAKE, LEAD, AGREE] = ['make', 'lead', 'agree'].map(stemOf);
const VERDICTS = new Map<string, Way>([
  ['good', 'better'],
  ['bad', 'worse'],
]);
const BACKING = new Set('support favour approve oppose opposition against disapprove vote'.split(' ').map(stemOf));
/** These make a sentence a wish or a verdict, not a forecast. */
const JUDGING = new Set([...BACKING, ...'should ought must want'.split(' ')]);

function outside(stems: string[], mentions: Mention[], from = 0): string[] {
  return stems.filter((_, at) => at >= from && !mentions.some(({ start, end }) => start <= at && at < end));
}

function isUnread(stem: string): boolean {
  return ![FRAME, NEGATIONS, APPROVING, OPPOSING, OPINIONS, WAY_OF].some((words) => words.has(stem));
}

/** Whether the words around a concept send it up (1) or down (-1). */
function direction({ concept, sign }: Mention, stems: string[]): number {
  const good =
    concept?.kind === 'cost' || concept?.kind === 'risk' ? -1 : (natureOf(concept?.label ?? '')?.valence ?? 1);
  const signs = { up: 1, down: -1, better: good * sign, worse: -good * sign };
  // In "cut down" and "push down" the particle alone decides.
  const ways = stems.includes('down')
    ? (['down'] as const)
    : stems.flatMap((stem) => WAY_OF.get(stem) ?? VERDICTS.get(stem) ?? []);
  const denials = stems.filter((stem) => NEGATIONS.has(stem)).length;
  return ways.reduce((product, way) => product * signs[way], sign * (-1) ** denials);
}

function supposing(mention: Mention, stems: string[]): Operation[] {
  const undone = mention.stance && stems.some((stem) => OPPOSING.has(stem) && !WAY_OF.has(stem)) ? -1 : 1;
  const value = direction(mention, stems) * undone > 0 ? 'high' : 'low';
  return mention.concept ? [{ op: 'do', concept: mention.concept.id, value }] : [];
}
