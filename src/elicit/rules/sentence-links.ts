import type { Finding } from './clause-links.js';
import { type Context, policyEnd } from './context.js';
import { bettered, type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { lineOf } from './grammar/word.js';
import { endsOf } from './noun-phrases.js';
import { CAUSE_JOINTS, type Statement } from './statements.js';

/** A finding, with the clauses that make it. */
export interface Located extends Finding {
  clauses: Clause[];
}

/** One clause given as the cause of another. The cause is missing when it lies in the sentence before. */
interface Pairing {
  cause?: Statement;
  causes: End[];
  effect: Statement;
}

/** The links of one sentence. `before` is what the last sentence said would happen. */
export function linksOf(statements: readonly Statement[], before: End[], context: Context): Located[] {
  const pairings = statements.flatMap((_, index) => pairingsAt(statements, index, before, context));
  const sound = pairings.filter(isSound);
  const conditional = new Set(
    pairings.filter(({ cause }) => /^(?:if|unless)$/.test(cause?.clause.joint ?? '')).map(({ effect }) => effect),
  );
  const explained = new Set(
    sound
      .filter(
        ({ cause, causes }) => !cause || causes.some((end) => end.moved || end.topic) || cause.clause.joint === 'due',
      )
      .map(({ effect }) => effect),
  );
  return [
    ...statements.flatMap((_, index) => ownLinks(statements, index)),
    ...sacrifices(statements, context),
    ...sound.map(
      ({ cause, causes, effect }): Located => ({
        causes,
        effects: effect.outcome,
        none: effect.voice === 'denied',
        clauses: cause ? [cause.clause, effect.clause] : [effect.clause],
      }),
    ),
    ...statements
      .filter((statement) => !explained.has(statement) && !conditional.has(statement) && isPrediction(statement))
      .map(
        ({ outcome, voice, clause }): Located => ({
          causes: policyEnd(context.topic),
          effects: outcome.filter((end) => end.moved && valenceOf(end)),
          none: voice === 'denied',
          clauses: [clause],
        }),
      ),
  ];
}

function ownLinks(statements: readonly Statement[], index: number): Located[] {
  const { clause, voice, findings } = statements[index];
  if (voice === 'other') return [];
  const standsAlone = ({ subject, sharesWith, joint }: Clause): boolean =>
    subject.length > 0 && !sharesWith && joint !== 'which';
  const first = statements.slice(0, index + 1).findLast((other) => standsAlone(other.clause)) ?? statements[0];
  return findings
    .filter(({ none }) => !(none && ((voice === 'denied' && clause.group?.negated) || clause.joint === 'if')))
    .map((finding) => ({ ...finding, none: finding.none || voice === 'denied', clauses: [first.clause, clause] }));
}

/** "..., but at the cost of privacy". */
function sacrifices(statements: readonly Statement[], context: Context): Located[] {
  return statements.flatMap(({ clause, voice }, index) => {
    const cue = /(?:^| )at the (?:\w+ )?(?:cost|expense) of /.exec(lineOf(clause.words));
    if (!cue || voice !== 'own' || clause.group?.negated || clause.group?.modal === 'should') return [];
    const lost = endsOf(
      clause.words.slice(cue.input.slice(0, cue.index + cue[0].length).split(' ').length - 1),
      context,
    );
    const source = statements.slice(0, index + 1).find(({ causes }) => causes.length > 0);
    return [
      {
        causes: source?.causes ?? policyEnd(context.topic),
        effects: lost.map((end) => bettered(end, -1)),
        clauses: [source?.clause ?? clause, clause],
      },
    ];
  });
}

function pairingsAt(statements: readonly Statement[], index: number, before: End[], context: Context): Pairing[] {
  const statement = statements[index];
  const { clause } = statement;
  const previous: Statement | undefined = statements[index - 1];
  const next: Statement | undefined = statements[index + 1];
  const pair = (
    cause: Statement | undefined,
    effect: Statement | undefined,
    causes = cause?.outcome ?? [],
  ): Pairing[] => (effect ? [{ cause, causes, effect }] : []);
  if (CAUSE_JOINTS.test(clause.joint) || isSetting(clause)) {
    const causes = clause.joint === 'unless' ? statement.outcome.map((end) => turned(end, -1)) : statement.outcome;
    const fronted =
      !previous ||
      isSetting(clause) ||
      clause.opener.some((word) => /^(?:and|but|so|;|that)$/.test(word.norm)) ||
      (previous.outcome.length === 0 &&
        (next?.clause.joint === 'comma' || (previous.clause.rest.length === 0 && clause.joint === 'if')));
    if (!fronted) {
      const more = clause.joint === 'because' && next?.clause.joint === 'and' && next.clause.opener.length === 1;
      return [...pair(statement, previous, causes), ...(more ? pair(next, previous) : [])];
    }
    const main = statements.findIndex(
      (other, at) =>
        at > index &&
        other.clause.joint === 'comma' &&
        other.clause.group &&
        !(other.clause.group.verb.verb === 'be' && other.clause.rest.length === 0),
    );
    if (main < 0) return [];
    const also =
      statements[main + 1]?.clause.joint === 'and' &&
      statements[main + 1].causes.length === 0 &&
      !isSequel(statements[main + 1], statements[main]);
    const further = statements
      .slice(index + 1, main)
      .filter((other) => other.clause.joint === 'and' && clause.joint !== 'unless');
    return [
      ...pair(statement, statements[main], causes),
      ...further.flatMap((other) => pair(other, statements[main])),
      ...(also ? pair(statement, statements[main + 1], causes) : []),
    ];
  }
  // "People who cycle are healthier".
  if (
    clause.opener.at(-1)?.norm === 'who' &&
    previous &&
    !previous.clause.group &&
    next?.clause.subject === previous.clause.rest
  )
    return next.outcome.some((end) => end.moved) ? pair(statement, next) : [];
  if (clause.joint === 'so' && !previous?.clause.group) {
    const changes = before.filter((end) => end.moved).map((end): End => ({ ...end, echo: true }));
    return statement.outcome.some((end) => end.moved) ? pair(undefined, statement, changes) : [];
  }
  if (clause.joint === 'so' || clause.joint === 'to' || (previous && isSequel(statement, previous)))
    return pair(previous, statement);
  if (clause.joint !== 'that' || !previous?.clause.group || previous.clause.group.negated) return [];
  if (!/^(?:mean|ensure|guarantee)$/.test(previous.clause.group.verb.verb ?? '')) return [];
  const { subject, joint } = previous.clause;
  if (joint === 'which' && subject.length === 0) return pair(statements[index - 2], statement);
  const causes = endsOf(subject, { ...context, outcome: statements[index - 2]?.outcome ?? before });
  const also = next?.clause.joint === 'and' && next.clause.opener.length === 1;
  return [...pair(previous, statement, causes), ...(also ? pair(previous, next, causes) : [])];
}

/** "Because" and "if" also join reasons for speaking, rules and anecdotes. Keep what tells of a change or a stake. */
function isSound({ cause, causes, effect }: Pairing): boolean {
  if (effect.voice === 'other' || cause?.voice === 'other' || causes.length === 0 || effect.proposal) return false;
  if (effect.outcome.length === 0 || effect.outcome.some((end) => end.topic)) return false;
  if (effect.causes.some((end) => end.topic || causes.some((other) => other.label === end.label))) return false;
  // A clause with a cause of its own takes a second one only from "because" or "by", or from the policy.
  if (
    effect.causes.length > 0 &&
    !/^(?:because|due|by)$/.test(cause?.clause.joint ?? '') &&
    effect.clause.joint !== 'so' &&
    !causes.some((end) => end.topic)
  )
    return false;
  const { group, rest, subject } = effect.clause;
  const due = cause?.clause.joint === 'due';
  if (
    !group
      ? !due && !effect.outcome.some((end) => end.moved)
      : group.verb.verb === 'be' && rest.length === 0 && !due && !/^(?:this|that)$/.test(lineOf(subject))
  )
    return false;
  if (
    cause &&
    !cause.clause.group &&
    !due &&
    !causes.some((end) => end.moved || end.topic) &&
    !isSetting(cause.clause) &&
    cause.clause.opener.at(-1)?.norm !== 'after'
  )
    return false;
  const weighty = (end: End): boolean => Boolean(end.moved || end.topic || valenceOf(end));
  const [weightyCause, weightyEffect] = [causes.some(weighty), effect.outcome.some(weighty)];
  if (due || weightyCause || weightyEffect) return true;
  // With nothing at stake, a lone verb at either end says too little, unless a consequence is foreseen.
  const specific = (end: End): boolean => !end.action || end.label.includes(' ');
  const foreseen = cause?.clause.joint === 'if' && /^(?:will|would)$/.test(group?.modal ?? '');
  const anecdote = lineOf(subject) === 'i' && effect.clause.joint === 'so';
  return (
    cause?.clause.joint !== 'which' &&
    !anecdote &&
    (foreseen || (causes.some(specific) && effect.outcome.some(specific)))
  );
}

/** "With fewer cars, ..." */
function isSetting({ group, words }: Clause): boolean {
  return !group && /^(?:with|without)$/.test(words[0].norm);
}

/** "Rents rise and then people leave", "build homes and you get traffic": one thing follows from the other. */
function isSequel({ clause, outcome, causes }: Statement, previous: Statement): boolean {
  if (clause.joint !== 'and' || clause.sharesWith || clause.group?.past || !previous.clause.group || causes.length > 0)
    return false;
  if (clause.opener.at(-1)?.norm === 'then') return previous.outcome.some((end) => end.moved);
  const supposes =
    /^(?:you|)$/.test(lineOf(previous.clause.subject)) &&
    !previous.clause.group.modal &&
    !previous.clause.group.negated &&
    !previous.clause.participial &&
    !/^(?:which|if)$/.test(previous.clause.joint);
  return (
    supposes &&
    outcome.some((end) => end.moved && valenceOf(end)) &&
    !previous.outcome.some((end) => end.moved && valenceOf(end) === -1)
  );
}

/** A change foreseen with no cause named is foreseen of the policy under discussion: "Parking would get worse". */
function isPrediction({ clause, voice, driven, proposal }: Statement): boolean {
  if (voice === 'other' || proposal || driven || /^(?:if|unless|which|by|to)$/.test(clause.joint)) return false;
  const subject = lineOf(clause.subject);
  const verb = clause.group?.verb.verb ?? '';
  if (/^(?:i|we)$/.test(subject) && !/^(?:feel|be|get|lose|have|pay|save|see)$/.test(verb)) return false;
  if (/\b(?:afraid|worried|concerned|scared|happy)\b/.test(lineOf(clause.rest)) && subject === 'i') return false;
  if (/^(?:it|that|this)$/.test(subject) && verb !== 'be' && verb !== 'get') return false;
  if (/^(?:would|will|could|might|may)$/.test(clause.group?.modal ?? '')) return true;
  return (
    /^(?:you|we|one)$/.test(subject) &&
    /^(?:get|lose|end|wind)$/.test(verb) &&
    !clause.group?.past &&
    !clause.group?.negated
  );
}
