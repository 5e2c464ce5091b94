import { type Finding, type Meaning, meaningOf } from './clause-links.js';
import { type Context, policyEnd } from './context.js';
import { type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { lineOf, tagged } from './grammar/word.js';
import { isSomebody } from './lexicon/concepts.js';
import { coreLength, endsOf } from './noun-phrases.js';
import { type Voice, voicesOf } from './voices.js';

/** A clause with what it was found to say. */
export interface Statement extends Meaning {
  clause: Clause;
  voice: Voice;
}

/** A finding, with the clauses that make it. */
export interface Located extends Finding {
  clauses: Clause[];
}

const CAUSE_JOINTS = /^(?:because|due|if|unless|by)$/;

/** Reads the clauses in order, so that each pronoun sees what came before it. Moves `context` on. */
export function statementsOf(clauses: readonly Clause[], context: Context): Statement[] {
  const voices = voicesOf(clauses);
  const statements: Statement[] = [];
  for (const [index, clause] of clauses.entries()) {
    const meaning = meaningOf(clause, carriedInto(clause, statements), context);
    statements.push({ ...meaning, clause, voice: voices[index] });
    if (clause.group || meaning.outcome.some((end) => end.moved)) context.outcome = meaning.outcome;
    const head = clause.subject[coreLength(clause.subject) - 1];
    if (head && tagged(head, 'NOUN', 'PROPN')) {
      const ends = endsOf(clause.subject, context);
      const plural = /[^s]s$|^(?:people|police)$/.test(head.norm);
      if (ends.length > 0 || plural) context.subject = { ends: isSomebody(head.norm) ? [] : ends, plural };
    }
  }
  return statements;
}

/** The cause that a clause takes over from the one before, in place of a subject. */
function carriedInto(clause: Clause, earlier: readonly Statement[]): End[] | undefined {
  const last = earlier.at(-1);
  if (!last || clause.joint === 'by') return undefined;
  if (clause.sharesWith) return last.causes.length > 0 ? last.causes : undefined;
  if (clause.participial && clause.joint === 'and') return last.causes;
  if (clause.participial || (clause.joint === 'which' && clause.subject.length === 0))
    return last.outcome.length > 0 ? last.outcome : last.causes;
  const pronoun = /^(?:it|this|that)$/.test(lineOf(clause.subject));
  return pronoun && clause.joint === 'comma' && CAUSE_JOINTS.test(last.clause.joint) && last.outcome.length > 0
    ? last.outcome
    : undefined;
}

/** The links of one sentence. `before` is what the last sentence said would happen. */
export function linksOf(statements: readonly Statement[], before: End[], context: Context): Located[] {
  const links: Located[] = [];
  const explained = new Set<Statement>();
  const join = (cause: Statement | undefined, effect: Statement | undefined, causes = cause?.outcome ?? []): void => {
    if (!effect || effect.voice === 'other' || cause?.voice === 'other' || causes.length === 0) return;
    if (!isConsequence(effect) || (cause && !isCircumstance(cause))) return;
    if (effect.causes.some((end) => end.topic || causes.some((other) => other.label === end.label))) return;
    explained.add(effect);
    links.push({
      causes,
      effects: effect.outcome,
      none: effect.voice === 'denied',
      clauses: cause ? [cause.clause, effect.clause] : [effect.clause],
    });
  };
  statements.forEach((statement, index) => {
    const { clause, voice } = statement;
    for (const finding of voice === 'other' || isProposal(clause) ? [] : statement.findings) {
      if (voice === 'denied' && finding.none) continue;
      if (clause.joint === 'if' && finding.none) continue;
      const leans = clause.participial || clause.subject.length === 0 || clause.sharesWith || clause.joint === 'which';
      const first = statements
        .slice(0, index + 1)
        .findLast(
          (other) => other.clause.subject.length > 0 && !other.clause.sharesWith && other.clause.joint !== 'which',
        );
      links.push({
        ...finding,
        none: finding.none || voice === 'denied',
        clauses: leans && first ? [first.clause, clause] : [clause],
      });
    }
    const previous = statements[index - 1];
    const next = statements[index + 1];
    if (CAUSE_JOINTS.test(clause.joint) || isSetting(statement) || isComparative(clause, next?.clause)) {
      const causes = clause.joint === 'unless' ? statement.outcome.map((end) => turned(end, -1)) : statement.outcome;
      const fronted =
        !previous ||
        clause.opener.some((word) => /^(?:and|but|so|;)$/.test(word.norm)) ||
        (previous.outcome.length === 0 && next?.clause.joint === 'comma');
      const main = fronted
        ? statements.findIndex((other, at) => at > index && other.clause.joint === 'comma')
        : index - 1;
      if (main < 0) return;
      join(statement, statements[main], causes);
      if (fronted && statements[main + 1]?.clause.joint === 'and') join(statement, statements[main + 1], causes);
      if (!fronted && next?.clause.joint === 'and' && next.clause.opener.length === 1 && clause.joint === 'because')
        join(next, previous);
    } else if (clause.joint === 'so' || clause.joint === 'to' || isSequel(clause, previous)) {
      if (previous) join(previous, statement);
      else if (before.some((end) => end.moved) && statement.outcome.some((end) => end.moved))
        join(undefined, statement, before);
    } else if (
      clause.joint === 'that' &&
      previous &&
      /^(?:mean|ensure)$/.test(previous.clause.group?.verb.verb ?? '')
    ) {
      const { subject, joint, group } = previous.clause;
      const causes =
        joint === 'which' && subject.length === 0
          ? (statements[index - 2]?.outcome ?? [])
          : /^(?:that|this)$/.test(lineOf(subject))
            ? before
            : endsOf(subject, context);
      if (!group?.negated) join(previous, statement, causes);
    }
  });
  for (const statement of statements) {
    if (explained.has(statement) || !isPrediction(statement)) continue;
    const effects = statement.outcome.filter((end) => !end.topic && end.moved);
    const none = statement.voice === 'denied' || statement.clause.group?.negated;
    links.push({ causes: policyEnd(context.topic), effects, none, clauses: [statement.clause] });
  }
  return links;
}

/** What ought to be done is no claim about what would follow. */
function isProposal({ group, subject }: Clause): boolean {
  return group?.modal === 'must' || (group?.modal === 'should' && isSomebody(subject.at(-1)?.norm ?? ''));
}

function isConsequence({ clause, outcome }: Statement): boolean {
  if (/^(?:should|must)$/.test(clause.group?.modal ?? '') && !outcome.some((end) => end.moved && !end.action))
    return false;
  return (
    outcome.length > 0 &&
    outcome.every((end) => !end.topic) &&
    (clause.group !== undefined || outcome.some((end) => end.moved))
  );
}

function isCircumstance({ clause, outcome }: Statement): boolean {
  return (
    clause.group !== undefined ||
    clause.joint === 'due' ||
    outcome.some((end) => end.moved || end.topic) ||
    clause.opener.at(-1)?.norm === 'after'
  );
}

/** "With fewer cars, ..." */
function isSetting({ clause }: Statement): boolean {
  return !clause.group && /^(?:with|without)$/.test(clause.words[0].norm);
}

/** "The more we build, the lower rents get". */
function isComparative(clause: Clause, next: Clause | undefined): boolean {
  return [clause, next].every((half) => /^the (?:more|less|fewer|worse|\w+er)\b/.test(lineOf(half?.words ?? [])));
}

/** "..., and then rents go up". */
function isSequel(clause: Clause, previous: Statement | undefined): boolean {
  return (
    previous !== undefined &&
    clause.joint === 'and' &&
    clause.opener.at(-1)?.norm === 'then' &&
    previous.outcome.some((end) => end.moved) &&
    !clause.group?.past
  );
}

/** A change foreseen with no cause named is foreseen of the policy under discussion: "Parking would get worse". */
function isPrediction({ clause, voice, causes, outcome }: Statement): boolean {
  if (voice === 'other' || causes.length > 0 || /^(?:if|unless|although|which|by)$/.test(clause.joint)) return false;
  const foreseen = /^(?:would|will|could|might|may)$/.test(clause.group?.modal ?? '');
  return foreseen && outcome.some((end) => end.moved && valenceOf(end) !== undefined);
}
