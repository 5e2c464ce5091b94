import { InputError } from '../core/errors.js';
import type { Agent } from '../network/agent.js';
import type { Operation } from '../network/scenario.js';
import { beliefIn } from './ask-graph.js';
import { UNMOVED } from './hold-core.js';
import { mentionFinder } from './reading/mentions.js';
import { type Language, type Message, readMessage } from './reading/read-message.js';
import { type Source, type SourceTrust, trustIn } from './reading/sources.js';
import {
  beliefText,
  hypotheticalText,
  NO_VIEW,
  reasonsText,
  spoken,
  stanceAbout,
  stanceText,
  verdictText,
} from './replies.js';
import { type Finding, type Verdict, weighEvidence } from './weigh-evidence.js';

/** One finding as it was weighed, with the belief in its concept on either side. */
export interface BeliefChange extends Finding {
  source: Source;
  verdict: Verdict;
  shift: number;
  before: number;
  after: number;
}

export interface Turn {
  said: string;
  kind: Message['kind'];
  reply: string;
  /** P(first stance = high) after the turn. Null if the agent has no stance. */
  stance: number | null;
  /** The stance that the reply speaks of, which need not be the first. */
  spokenOf?: { stance: string; belief: number };
  changes: BeliefChange[];
  hypothetical?: { operations: Operation[]; stance: string; belief: number };
}

export interface Conversation {
  readonly start: number | null;
  say(text: string): Promise<Turn>;
  /** The agent as the conversation has left it, and the findings that it has counted. */
  state(): { agent: Agent; heard: Finding[] };
}

export interface ConversationOptions {
  trust?: SourceTrust;
  /** Findings that the agent has counted already. */
  heard?: Finding[];
}

export const MAX_MESSAGE = 5000;

/** A conversation with a copy of the agent. Every reply is a template filled from its graph. */
export function converse(original: Agent, language: Language, options: ConversationOptions = {}): Conversation {
  let [agent, heard] = [original, options.heard ?? []];
  const find = mentionFinder(original, language.singular);
  const stances = new Map(original.stances.map((id) => [id, beliefIn(original, id)]));
  const first = (): number | null => stances.get(original.stances[0]) ?? null;
  let topic: string | undefined;
  /** With the stance last spoken of in first place, so that a follow-up stays on it. */
  const attending = (): Agent =>
    topic === undefined ? agent : { ...agent, stances: [...new Set([topic, ...agent.stances])] };

  function weigh({ source, ...change }: Extract<Message, { kind: 'evidence' }>['reports'][number]): BeliefChange {
    // Trust is read from the agent as it began, or a finding could raise the trust in its own repetition.
    const finding = { ...change, trust: trustIn(original, source, options.trust) };
    const before = beliefIn(agent, finding.concept);
    const weighing = weighEvidence(agent, finding, heard);
    ({ agent, heard } = weighing);
    for (const [id, belief] of stances) {
      const now = beliefIn(agent, id);
      if (Math.abs(now - belief) > UNMOVED) stances.set(id, now);
    }
    const { verdict, shift } = weighing;
    return { ...finding, source, verdict, shift, before, after: beliefIn(agent, finding.concept) };
  }

  function answer(message: Message): Omit<Turn, 'said' | 'kind' | 'stance'> {
    const changes = message.kind === 'evidence' ? message.reports.map(weigh) : [];
    const speaker = spoken(agent);
    const stance = stanceAbout(attending(), message.about);
    const spokenOf = stance === undefined ? undefined : { stance, belief: stances.get(stance) ?? 0.5 };
    const position = spokenOf ? stanceText(speaker, spokenOf.stance, spokenOf.belief) : '';
    const saying = (...parts: string[]): ReturnType<typeof answer> => ({
      reply: parts.join(' ').trim(),
      spokenOf,
      changes,
    });
    const noView = { reply: NO_VIEW, changes };

    if (message.kind === 'rhetoric') return saying('That gives me no evidence to weigh.', position);
    if (message.kind === 'evidence') {
      if (changes.length > 0)
        return saying(...changes.map((change) => verdictText(speaker, change, change.verdict)), position);
      return message.about.length === 0 ? noView : saying('I cannot tell from that what rose or fell.', position);
    }
    if (message.kind === 'hypothetical') {
      const { operations } = message;
      if (operations.length === 0 || stance === undefined) return noView;
      const belief = beliefIn(agent, stance, operations);
      const reply = hypotheticalText(speaker, stance, operations, belief);
      return { reply, changes, hypothetical: { operations, stance, belief } };
    }
    if (message.outside) return noView;
    const topics = message.about.filter((id) => !agent.stances.includes(id));
    const isPolicy = (id: string): boolean =>
      Object.hasOwn(agent.assume, id) || agent.concepts.some((held) => held.id === id && held.kind === 'policy');
    if (topics.length > 1 || !topics.every(isPolicy)) return { reply: beliefText(speaker, topics), changes };
    return spokenOf ? saying(position, reasonsText(speaker, spokenOf.stance, spokenOf.belief)) : noView;
  }

  return {
    start: first(),
    state: () => ({ agent, heard }),
    async say(said) {
      if (said.length > MAX_MESSAGE) throw new InputError(`a message may have at most ${MAX_MESSAGE} characters`);
      const message = await readMessage(said, attending(), find, language);
      const answered = answer(message);
      topic = (answered.spokenOf ?? answered.hypothetical)?.stance ?? topic;
      return { said, kind: message.kind, ...answered, stance: first() };
    },
  };
}
