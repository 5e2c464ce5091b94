import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Link, PersonView } from '../../index.js';
import { type Child, div, h3, mark, p, span } from '../html.js';
import { empty } from '../parts/feedback.js';

interface TranscriptProps {
  view: PersonView;
  link?: Link;
  onLink(link: Link): void;
}

interface Quote {
  start: number;
  end: number;
  link: Link;
}

/** A person's own turns under their questions. Every quote is underlined, and the chosen link's are marked. */
export function Transcript({ view: { agent, documents }, link: chosen, onLink }: TranscriptProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const first = frame.current?.querySelector('mark');
    if (first) frame.current?.scrollTo({ top: first.offsetTop - 90 });
  }, [chosen?.from, chosen?.to]);
  if (documents.length === 0) return empty('No words are stored for this person.');

  const piece = (words: string, covering: Quote[]): Child => {
    if (covering.some(({ link }) => link === chosen)) return mark(words);
    if (covering.length === 0) return words;
    const { link } = covering.find((quote) => quote.link.origin !== 'assumed') ?? covering[0];
    return span({ class: 'quoted', onClick: () => onLink(link) }, words);
  };
  return div(
    { class: 'transcript', ref: frame, tabIndex: 0, role: 'region', 'aria-label': 'Transcript' },
    documents.map(({ source, text, turns, endorsed }) => {
      const quotes = agent.links.flatMap((link) =>
        link.evidence.flatMap(({ start, end, source: from }) =>
          from === source && start !== undefined && end !== undefined ? [{ start, end, link }] : [],
        ),
      );
      return [
        h3(source),
        endorsed && p({ class: 'question' }, 'Statements that they agreed with. Others may have written them.'),
        turns.map((turn, index) => {
          const inside = quotes.filter(({ start, end }) => start < turn.end && end > turn.start);
          const cuts = [...new Set([turn, ...inside].flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
          return [
            turn.question !== turns[index - 1]?.question && turn.question && p({ class: 'question' }, turn.question),
            p(
              cuts.slice(1).map((end, at) =>
                piece(
                  text.slice(cuts[at], end),
                  inside.filter((quote) => quote.start <= cuts[at] && end <= quote.end),
                ),
              ),
            ),
          ];
        }),
      ];
    }),
  );
}
