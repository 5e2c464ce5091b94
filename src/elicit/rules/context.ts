import type { End } from './end.js';
import type { TopicWords } from './topics.js';

/** What the conversation has put in view, which pronouns and bare predictions lean on. */
export interface Context {
  topics: readonly TopicWords[];
  /** The topic under discussion. */
  topic?: TopicWords;
  /** What the last clause said would happen: the meaning of "that" and "which". */
  outcome: End[];
  /** The last thing spoken of as a subject in this turn: the meaning of "it" and "they". */
  subject?: { ends: End[]; plural: boolean };
}

export function policyEnd(topic: TopicWords | undefined): End[] {
  return topic ? [{ label: topic.name, topic: topic.name, sign: 1 }] : [];
}

/** What a pronoun stands for. Nothing, when that is unclear. */
export function referentOf(pronoun: string, context: Context): End[] {
  const { topic, subject, outcome } = context;
  if (pronoun === 'this' || pronoun === 'that') return outcome.length > 0 ? outcome : policyEnd(topic);
  if (pronoun === 'it') {
    if (subject && !subject.plural) return subject.ends;
    return topic ? policyEnd(topic) : outcome;
  }
  if (subject?.plural) return subject.ends;
  return topic?.plural ? policyEnd(topic) : [];
}
