import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { percent } from '../../core/format.js';
import type { ChatTurn, Overview } from '../../index.js';
import { button, div, input, p } from '../html.js';
import { action, formOf } from '../parts/controls.js';
import { note, status } from '../parts/feedback.js';
import { call } from '../shell/api.js';
import { useAction } from '../shell/use-task.js';

export function ChatPanel({ person, study }: { person: string; study: Overview }): VNode {
  const talking = useAction();
  const [{ start, turns }, setChat] = useState<{ start: number | null; turns: ChatTurn[] }>({ start: null, turns: [] });
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [turns]);
  const say = (value: (name: string) => string, clear: () => void): Promise<void> =>
    talking.run(async (watch) => {
      setChat(await call('chat', { person, messages: [...turns.map(({ said }) => said), value('message')] }, watch));
      clear();
    });
  const phrasing = study.model?.active ? ` Replies are phrased by ${study.model.name} at ${study.model.endpoint}.` : '';
  return div(
    { class: 'pane' },
    note(
      `You are talking to a copy of ${person}'s agent, not to the person. Its graph decides every answer, and nothing is saved.${phrasing}`,
    ),
    div(
      { class: 'log', ref: log, role: 'log' },
      turns.map(({ said, reply, stance }, index) => {
        const before = index === 0 ? start : turns[index - 1].stance;
        const moved = stance !== null && before !== null && percent(stance) !== percent(before);
        return [
          p({ class: 'said' }, said),
          p({ class: 'reply' }, reply),
          moved && note(`First stance: ${percent(before)} → ${percent(stance)}`),
        ];
      }),
    ),
    status(talking, 'Thinking'),
    formOf(
      say,
      div(
        { class: 'row' },
        input({
          type: 'text',
          name: 'message',
          required: true,
          autocomplete: 'off',
          placeholder: 'Why do you think that?',
          'aria-label': 'Message',
        }),
        button({ type: 'submit', class: 'primary', disabled: talking.busy }, 'Send'),
        turns.length > 0 && action('Clear', () => setChat({ start: null, turns: [] }), { class: 'quiet' }),
      ),
    ),
  );
}
