import { amountOf, capitalised, isPlural } from '../core/format.js';
import { type Agent, type Link, labelOf } from './agent.js';

/** "More cameras mean less crime." */
export function linkSentence({ from, to, weight, spread }: Link, { concepts }: Pick<Agent, 'concepts'>): string {
  const [cause, effect] = [from, to].map((id) => {
    const concept = concepts.find((held) => held.id === id);
    return { label: labelOf(concept ?? { id }), kind: concept?.kind };
  });
  const [subject, s] = [capitalised(amountOf(cause, true)), isPlural(cause.label) ? '' : 's'];
  if (weight !== 0) return `${subject} mean${s} ${amountOf(effect, weight > 0)}.`;
  return spread > 0
    ? `${subject} could move ${effect.label} either way.`
    : `${subject} make${s} no difference to ${effect.label}.`;
}
