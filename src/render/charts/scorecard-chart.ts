import { scaleLinear } from 'd3';
import type { Recap } from '../../recap/scorecard.js';
import { type ScoreRow, scoreRows } from '../views/score-rows.js';
import { appendSvg, appendText, COLOURS, type Container, type Figure, wrapped } from './container.js';

export const RECAP_NOTE =
  'RECAP scores run from 0 to 1, and higher is better. Only fidelity compares agents with people: the others check the agents against their own sources and links.';

export function validationText({ fidelity }: Recap): string {
  return fidelity.score === null
    ? 'These agents are not validated against people.'
    : `Fidelity to held-out human answers: ${fidelity.score.toFixed(2)}.`;
}

const [WIDTH, LINE, LEFT, RIGHT] = [860, 17, 420, 700];

/** Each axis with its parts and baselines, on one scale. */
export function scorecardChart(recap: Recap): Figure {
  const rows = scoreRows(recap);
  return {
    name: 'recap',
    draw: (container) => drawScores(container, rows),
    table: [
      ['axis', 'kind', 'name', 'score', 'low', 'high', 'reason'],
      ...rows.map(({ axis, kind, label, score, interval, reason = '' }) => [
        ...[axis, kind, label, score],
        ...(interval ?? [null, null]),
        reason,
      ]),
    ],
  };
}

function drawScores(container: Container, rows: ScoreRow[]): void {
  let bottom = -14;
  const placed = rows.map((row) => {
    const [lines, reason] = [wrapped(row.label, 60), row.score === null ? wrapped(row.reason ?? 'no score', 68) : []];
    const height = LINE * Math.max(lines.length, reason.length) + 7;
    bottom += height + (row.kind === 'axis' ? 16 : 0);
    return { ...row, lines, reason, y: bottom - height + 12 };
  });
  const svg = appendSvg(container, WIDTH, bottom + 48, 'The RECAP scorecard');
  const x = scaleLinear([0, 1], [LEFT, RIGHT]).clamp(true);
  const quiet = (text: Container<SVGTextElement>): unknown => text.attr('fill', COLOURS.muted).attr('font-size', 12);
  for (const tick of x.ticks(4)) quiet(appendText(svg, [x(tick), bottom + 16], tick.toFixed(1), 'middle'));
  quiet(appendText(svg, [x(0.5), bottom + 38], 'Score, with its 95% interval. Hollow dots are baselines.', 'middle'));
  for (const { kind, score, interval, lines, reason, y } of placed) {
    const row = svg.append('g').attr('transform', `translate(0,${y})`);
    const weight = kind === 'axis' ? 600 : null;
    const colour = kind === 'baseline' ? COLOURS.muted : COLOURS.up;
    for (const [index, line] of lines.entries()) {
      appendText(row, [{ axis: 0, part: 14, baseline: 28 }[kind], LINE * index], line)
        .attr('font-weight', weight)
        .attr('fill', kind === 'baseline' ? COLOURS.muted : null);
    }
    for (const [index, line] of reason.entries()) quiet(appendText(row, [LEFT, LINE * index], line));
    if (score === null) continue;
    row.append('path').attr('d', `M${LEFT},-3v6M${LEFT},0H${RIGHT}M${RIGHT},-3v6`).attr('stroke', COLOURS.rule);
    if (interval)
      row
        .append('path')
        .attr('d', `M${x(interval[0])},0H${x(interval[1])}`)
        .attr('stroke', colour)
        .attr('stroke-width', 2);
    row
      .append('circle')
      .attr('cx', x(score))
      .attr('r', kind === 'axis' ? 5.5 : 4)
      .attr('fill', kind === 'baseline' ? 'white' : colour)
      .attr('stroke', colour)
      .attr('stroke-width', 1.5);
    appendText(row, [RIGHT + 52, 0], score.toFixed(2), 'end').attr('font-weight', weight);
    quiet(appendText(row, [RIGHT + 66, 0], interval?.map((end) => end.toFixed(2)).join(' to ') ?? ''));
  }
}
