import type { Chat, ChatOptions } from '../../study/dialogue/chat.js';
import type { Study } from '../../study/study.js';

export { beliefIn } from '../../dialogue/ask-graph.js';
export { type DecideOptions, type Decision, decide } from '../../dialogue/decide.js';
export { type Finding, type Weighing, weighEvidence } from '../../dialogue/weigh-evidence.js';
export type { Chat, ChatOptions, ChatResult } from '../../study/dialogue/chat.js';
export { type ChatSummary, type ChatTurn, listChats, replayChat } from '../../study/dialogue/history.js';

/** Starts a conversation with a copy of one person's agent. */
export async function openChat(study: Study, person: string, options: ChatOptions = {}): Promise<Chat> {
  return (await import('../../study/dialogue/chat.js')).openChat(study, person, options);
}
