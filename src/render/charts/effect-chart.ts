import { axisBottom, extent, scaleLinear } from 'd3';
import { points, pointsRange } from '../../core/format.js';
import type { Interval } from '../../core/statistics.js';
import { appendSvg, COLOURS, type Container } from './container.js';

export interface EffectRow {
  label: string;
  people: number;
  effect: number;
  interval: Interval | null;
  small?: boolean;
  /** Starts a new block of rows. */
  heading?: string;
}

const [WIDTH, ROW, GAP, LEFT, RIGHT] = [880, 24, 12, 270, 690];

/** A dot for each group's effect, on a line for its interval. */
export function drawEffects(container: Container, rows: EffectRow[], outcome: string): void {
  let bottom = 0;
  const placed = rows.map((row) => {
    bottom += ROW + (row.heading ? GAP : 0);
    return { ...row, y: bottom - ROW / 2 };
  });
  const [low = 0, high = 0] = extent([
    -0.005,
    0.005,
    ...rows.flatMap(({ effect, interval }) => [effect, ...(interval ?? [])]),
  ]);
  const x = scaleLinear([low, high], [LEFT, RIGHT]).nice(6);
  const svg = appendSvg(container, WIDTH, bottom + 52, `Effect on ${outcome}, by subgroup`);
  const axis = svg.append('g').attr('transform', `translate(0,${bottom + 4})`);
  axis
    .call(
      axisBottom<number>(x)
        .ticks(6)
        .tickFormat(points)
        .tickSize(-bottom - 4)
        .tickPadding(8),
    )
    .attr('font-size', 12)
    .attr('font-family', null);
  axis.select('.domain').remove();
  axis.selectAll<SVGLineElement, number>('line').attr('stroke', (tick) => (tick === 0 ? COLOURS.ink : COLOURS.rule));
  svg
    .append('text')
    .attr('x', (LEFT + RIGHT) / 2)
    .attr('y', bottom + 46)
    .attr('text-anchor', 'middle')
    .text(`Change in ${outcome}, in points, with 95% intervals`);

  for (const { label, people, effect, interval, small, heading, y } of placed) {
    const row = svg.append('g').attr('transform', `translate(0,${y})`);
    const text = (at: number, words: string, anchor = 'start'): Container<SVGTextElement> =>
      row.append('text').attr('x', at).attr('dy', '0.35em').attr('text-anchor', anchor).text(words);
    const colour = effect < 0 ? COLOURS.down : COLOURS.up;
    if (heading) text(0, shortened(heading, 12)).attr('font-weight', 600);
    text(LEFT - 16, `${shortened(label, 18)} (${people.toLocaleString('en')})${small ? '*' : ''}`, 'end');
    if (interval)
      row
        .append('line')
        .attr('x1', x(interval[0]))
        .attr('x2', x(interval[1]))
        .attr('stroke', colour)
        .attr('stroke-width', 2);
    row
      .append('circle')
      .attr('cx', x(effect))
      .attr('r', 4.5)
      .attr('stroke', colour)
      .attr('stroke-width', 2)
      .attr('fill', small ? 'white' : colour);
    text(RIGHT + 60, points(effect), 'end').attr('font-weight', 600);
    text(RIGHT + 72, pointsRange(interval)).attr('opacity', 0.7);
  }
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
