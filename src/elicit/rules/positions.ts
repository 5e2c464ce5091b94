import type { Side } from '../../network/agent.js';
import type { Context } from './context.js';
import { lineOf, type Word } from './grammar/word.js';
import { topicMentionedIn } from './topics.js';

export interface Declared {
  topic: string;
  side: Side;
}

export function sideIn(sentence: readonly Word[], context: Context): Declared | undefined {
  const line = lineOf(sentence);
  const topic = topicMentionedIn(sentence, context.topics) ?? context.topic;
  if (!topic) return undefined;
  if (/\bi (?:am (?:\w+ )?(?:against|opposed)|oppose)\b/.test(line)) return { topic: topic.name, side: 'against' };
  if (/\bi (?:am (?:all )?(?:for it|in favou?r)|support)\b/.test(line)) return { topic: topic.name, side: 'for' };
  return undefined;
}
