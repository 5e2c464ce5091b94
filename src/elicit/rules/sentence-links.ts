import { type Context, policyEnd } from './context.js';
import type { Finding } from './end.js';
import { bettered, type End, valenceOf } from './end.js';
import type { Clause } from './grammar/clauses.js';
import { lineOf } from './grammar/word.js';
import { endsOf } from './noun-phrases.js';
import { isSound, pairingsAt } from './pairings.js';
import type { Statement } from './statements.js';

/** A finding, with the clauses that make it. */
export interface Located extends Finding {
  clauses: Clause[];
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
          effects: outcome.filter((end) => end.moved && valenceOf(end) && !(end.action && clause.group?.negated)),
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
