import { singularOf } from '../wording/inflection.js';
import { type Context, policyEnd } from './context.js';
import { type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { lineOf, type Sign, tableOf, times, type Word } from './grammar/word.js';
import { coreLength, headOf } from './labels.js';
import { EVERYDAY_VERBS } from './lexicon/verbs.js';
import { endsOf } from './noun-phrases.js';
import type { Statement } from './statements.js';

/** The person counts these changes as good (1) or bad (-1). `causes` are what they say brings them about. */
export interface Appraisal {
  ends: End[];
  verdict: Sign;
  causes: End[];
  clauses: Clause[];
  /** The topic on which it was given as a reason for their side. */
  reasonFor?: string;
}

const VERDICT_NOUNS = tableOf<Sign>(
  [1, 'advantage benefit upside pro plus bonus positive'],
  [-1, 'disadvantage drawback downside con concern worry fear danger risk negative problem trouble catch pitfall'],
);
const WORRYING = /^i (?:\w+ ){0,2}(?:worry|fear|worried|concerned|afraid|nervous|uneasy)(?: about| of| by|$)/;
const CARING = /^i (?:\w+ ){0,2}(?:value|cherish|treasure|prize|care (?:a lot |deeply )?about|hate|dislike|resent)\b/;

/** What a sentence says is good or bad. */
export function appraisalsOf(statements: readonly Statement[], context: Context): Appraisal[] {
  return statements.flatMap((statement, index) => {
    if (statement.voice !== 'own' || statement.clause.group?.negated || /^(?:if|unless)$/.test(statement.clause.joint))
      return [];
    return framed(statements, index, context) ?? valued(statement, statements[index - 1], context);
  });
}

/** "The drawback is X", "I worry that X": the policy brings X, and X is bad. */
function framed(statements: readonly Statement[], index: number, context: Context): Appraisal[] | undefined {
  const { clause } = statements[index];
  const line = lineOf(clause.words);
  const copula = /^(?:be|include)$/.test(clause.group?.verb.verb ?? '');
  const heading = !clause.group && /^[-:–—]$/.test(statements[index + 1]?.clause.opener[0]?.norm ?? '');
  const frame = heading ? clause.words : clause.subject;
  const worries =
    WORRYING.test(line) || /^(?:what )?(?:\w+ )?(?:bothers|worries|scares|concerns) me(?: most)?(?: is)?$/.test(line);
  const verdict = worries ? -1 : copula || heading ? verdictOf(frame) : undefined;
  if (!verdict) {
    const afterwards = copula && clause.rest.length > 1 ? verdictOf(clause.rest) : undefined;
    const ends =
      afterwards && /^(?:my|an?|the|another)$/.test(clause.rest[0].norm)
        ? endsOf(clause.subject, context).filter((end) => !end.topic && valenceOf(end))
        : [];
    const ofPolicy = /\b(?:my|advantage|benefit|upside|bonus|disadvantage|drawback|downside|concern|worry)\b/.test(
      lineOf(clause.rest.slice(0, 4)),
    );
    return afterwards && ends.length > 0
      ? [{ ends, verdict: afterwards, causes: ofPolicy ? policyEnd(context.topic) : [], clauses: [clause] }]
      : undefined;
  }
  const owner = frame.slice(coreLength(frame));
  const owners = /^(?:of|to|with|about)$/.test(owner[0]?.norm ?? '') ? endsOf(owner.slice(1), context) : [];
  const causes = owners.some((end) => end.topic) || !context.topic ? owners : policyEnd(context.topic);
  const about = clause.rest.findIndex((word) => /^(?:about|of|by)$/.test(word.norm));
  const named = heading
    ? []
    : worries
      ? about < 0
        ? []
        : endsOf(clause.rest.slice(about + 1), context)
      : statements[index].clause.rest.length > 0
        ? framedRest(statements[index], context)
        : [];
  if (named.length > 0) return [{ ends: named, verdict, causes, clauses: [clause] }];
  return contentAfter(statements, index).map(({ outcome, clause: content }) => ({
    ends: outcome.filter(
      (end) =>
        valenceOf(end) ||
        (end.action
          ? content.group?.passive !== false
          : end.moved && !EVERYDAY_VERBS.has(content.group?.verb.verb ?? '')),
    ),
    verdict,
    causes,
    clauses: [clause, content],
  }));
}

function framedRest({ clause }: Statement, context: Context): End[] {
  const verb = clause.words.findIndex((word) => /^(?:is|are|be|was|includes?)$/.test(word.norm));
  return endsOf(clause.words.slice(verb + 1), context);
}

function verdictOf(phrase: readonly Word[]): Sign | undefined {
  const core = lineOf(phrase.slice(0, coreLength(phrase)));
  if (/^no\b/.test(core)) return undefined;
  if (/\b(?:good|nice|best|great) (?:thing|part)$/.test(core)) return 1;
  if (/\b(?:bad|worst) (?:thing|part)$/.test(core)) return -1;
  return VERDICT_NOUNS.get(singularOf(headOf(phrase)?.norm ?? ''));
}

/** The main clauses that a frame introduces, up to a "but" or another frame. */
export function contentAfter(statements: readonly Statement[], index: number): Statement[] {
  const content: Statement[] = [];
  for (const [offset, statement] of statements.slice(index + 1).entries()) {
    const { joint, subject } = statement.clause;
    if (joint === 'but' || verdictOf(subject) || (offset === 0 && /^(?:and|so|which)$/.test(joint))) break;
    const aside =
      /^(?:if|unless|although|because|due|by|which)$/.test(joint) && !(offset === 0 && /^(?:because|due)$/.test(joint));
    if (!aside && statement.voice === 'own' && !statement.proposal) content.push(statement);
  }
  return content;
}

/** "Privacy matters to me", "I hate the noise", "..., which is good". */
function valued({ clause }: Statement, previous: Statement | undefined, context: Context): Appraisal[] {
  const line = lineOf(clause.words);
  const found = (ends: End[], verdict: Sign, clauses = [clause]): Appraisal[] => [
    { ends: ends.map((end) => ({ ...end, moved: true })), verdict, causes: [], clauses },
  ];
  if (CARING.test(line)) {
    const object = clause.rest.slice(clause.rest.findIndex((word) => word.norm === 'about') + 1);
    const ends = endsOf(object, context);
    if (/\bcare\b/.test(line))
      return found(
        ends.map((end) => turned(end, valenceOf(end) ?? 1)),
        1,
      );
    return found(
      ends.filter((end) => !end.action),
      /\b(?:hate|dislike|resent)\b/.test(line) ? -1 : 1,
    );
  }
  const verb = clause.group?.verb.verb;
  const said = lineOf(clause.rest);
  const matters =
    (verb === 'matter' && !/^(?:less|little)/.test(said)) ||
    (verb === 'be' &&
      /^(?:\w+ly |very |so |the most )?(?:important|essential|vital|precious)(?: thing)?(?: to (?:me|us))?$/.test(
        said,
      ));
  const plain =
    verb === 'be'
      ? /^(?:a |very |really |even )*(good|great|wonderful|welcome|bad|worse|terrible|awful)(?: thing| news)?$/.exec(
          said,
        )
      : null;
  if (!matters && !plain) return [];
  const pronoun = /^(?:that|this|it|)$/.test(lineOf(clause.subject));
  if (pronoun && !previous?.outcome.some((end) => end.moved)) return [];
  const ends = pronoun ? (previous?.outcome ?? []) : endsOf(clause.subject, context);
  const clauses = pronoun && previous ? [previous.clause, clause] : [clause];
  if (!plain)
    return found(
      ends.filter((end) => times(end.sign, valenceOf(end) ?? 1) > 0),
      1,
      clauses,
    );
  return found(ends, /^(?:good|great|wonderful|welcome)$/.test(plain[1]) ? 1 : -1, clauses);
}

/**
 * The change that an appraisal is about. A concept that is only named goes the way that fits the verdict: to worry
 * about privacy is to fear less of it. A stated change that goes against a framing verdict was probably misread.
 */
export function changesIn({ ends, verdict, causes, reasonFor }: Appraisal): End[] {
  return ends.flatMap((end) => {
    const valence = valenceOf(end);
    if (end.topic || end.still || (end.action && !valence && !end.label.includes(' '))) return [];
    if (!valence || times(valence, end.sign) === verdict) return [end];
    if (!end.moved) return [turned(end, -1)];
    return causes.length > 0 && !reasonFor ? [] : [end];
  });
}
