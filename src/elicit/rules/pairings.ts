import type { Context } from './context.js';
import { type End, turned, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { lineOf } from './grammar/word.js';
import { endsOf } from './noun-phrases.js';
import { CAUSE_JOINTS, type Statement } from './statements.js';

/** One clause given as the cause of another. The cause is missing when it lies in the sentence before. */
interface Pairing {
  cause?: Statement;
  causes: End[];
  effect: Statement;
}

export function pairingsAt(
  statements: readonly Statement[],
  index: number,
  before: End[],
  context: Context,
): Pairing[] {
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
  // "The reason for the delay is that ...".
  const reason =
    previous && clause.joint === 'that'
      ? previous.clause.subject.findIndex(
          (word, at, all) =>
            /^(?:for|of|behind)$/.test(word.norm) && /^(?:reason|cause)$/.test(all[at - 1]?.norm ?? ''),
        )
      : -1;
  if (previous && reason > 0) {
    const outcome = endsOf(previous.clause.subject.slice(reason + 1), context);
    return pair({ ...statement, clause: { ...clause, joint: 'due' } }, { ...previous, outcome });
  }
  if (clause.joint !== 'that' || !previous?.clause.group || previous.clause.group.negated) return [];
  if (!/^(?:mean|ensure|guarantee)$/.test(previous.clause.group.verb.verb ?? '')) return [];
  const { subject, joint } = previous.clause;
  if (joint === 'which' && subject.length === 0) return pair(statements[index - 2], statement);
  const causes = endsOf(subject, { ...context, outcome: statements[index - 2]?.outcome ?? before });
  const also = next?.clause.joint === 'and' && next.clause.opener.length === 1;
  return [...pair(previous, statement, causes), ...(also ? pair(previous, next, causes) : [])];
}

/** "Because" and "if" also join reasons for speaking, rules and anecdotes. Keep what tells of a change or a stake. */
export function isSound({ cause, causes, effect }: Pairing): boolean {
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
  // With nothing at stake, a lone verb at either end says too little: "pleasing", "heading".
  const specific = (end: End): boolean => !end.action || / (?!(?:out|up|off|down|in)$)/.test(end.label);

  const anecdote = lineOf(subject) === 'i' && effect.clause.joint === 'so';
  return cause?.clause.joint !== 'which' && !anecdote && causes.some(specific) && effect.outcome.some(specific);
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
