import { madeBy, percent } from '../../core/format.js';
import type { ChatResult, ChatSummary, ChatTurn } from '../../index.js';
import { lines, table } from '../output.js';

const stanceText = (stance: number | null): string => (stance === null ? 'none' : percent(stance));

export function replyText(person: string, { kind, reply, changes, replaced }: ChatTurn): string {
  return lines(
    `${person}: ${reply}`,
    ...changes.map(({ cause, concept, direction, source, trust, verdict, before, after }) => {
      const finding = `${cause === undefined ? '' : `${cause} -> `}${concept} ${['down', 'no effect', 'up'][direction + 1]}`;
      return `  [${finding}; ${source}, trust ${trust.toFixed(2)}; ${verdict}; ${percent(before)} to ${percent(after)}]`;
    }),
    changes.length === 0 && `  [${kind}]`,
    replaced !== undefined && `  [the model's phrasing was replaced: ${replaced}]`,
  );
}

export function turnsText(person: string, turns: ChatTurn[]): string {
  return lines(...turns.map((turn) => lines(`> ${turn.said}`, replyText(person, turn), '')));
}

export function closingText({ person, start, turns, number, saved, reader, phrasedBy }: ChatResult): string {
  return lines(
    `First stance: ${stanceText(start)} at the start, ${stanceText(turns.at(-1)?.stance ?? start)} at the end.`,
    saved ? 'The stored agent now holds these changes.' : 'The stored agent is unchanged (--save keeps changes).',
    number !== null && `To audit: minds history ${person} ${number}`,
    `Agent built by ${madeBy({ [reader]: 1 })}; replies phrased by ${phrasedBy}.`,
  );
}

export function chatsText(chats: ChatSummary[]): string {
  if (chats.length === 0) return 'No conversations yet.';
  const rows = chats.map(({ number, turns, accepted, start, end, saved }) => [
    ...[number, turns, accepted].map(String),
    ...[start, end].map(stanceText),
    saved ? 'saved' : '',
  ]);
  return table([['Number', 'Turns', 'Findings accepted', 'Start', 'End', ''], ...rows], 'rrrrr');
}
