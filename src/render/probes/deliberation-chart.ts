import { area, axisBottom, axisLeft, format, line, scaleLinear } from 'd3';
import type { Deliberation, RoundSummary } from '../../dialogue/deliberation/summary.js';
import { appendSvg, COLOURS, type Container } from '../charts/container.js';
import { drawPanel } from './probe-chart.js';

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [880, 50, 740, 36, 300];

/** Stance and polarisation by round, then the motifs that spread. */
export function drawDeliberation(container: Container, { rounds, stanceLabel, motifs, people }: Deliberation): void {
  const title = `Mean ${stanceLabel} by round, with the middle 80% of people`;
  const svg = appendSvg(container, WIDTH, BOTTOM + 32, title);
  svg.append('text').attr('y', 16).attr('font-weight', 600).text(title);
  const x = scaleLinear([0, rounds.length - 1], [LEFT, RIGHT]);
  const y = scaleLinear([0, 1], [BOTTOM, TOP]);
  const axes = [
    svg
      .append('g')
      .attr('transform', `translate(0,${BOTTOM})`)
      .call(
        axisBottom<number>(x)
          .ticks(Math.min(10, rounds.length - 1))
          .tickFormat(format('d')),
      ),
    svg
      .append('g')
      .attr('transform', `translate(${LEFT},0)`)
      .call(
        axisLeft(y)
          .ticks(5)
          .tickSize(LEFT - RIGHT)
          .tickPadding(8),
      ),
  ];
  for (const axis of axes)
    axis.attr('font-size', 12).attr('font-family', null).selectAll('line, .domain').attr('stroke', COLOURS.rule);
  const band = area<RoundSummary>(
    ({ round }) => x(round),
    ({ low }) => y(low),
    ({ high }) => y(high),
  );
  svg.append('path').attr('d', band(rounds)).attr('fill', COLOURS.up).attr('opacity', 0.15);
  const last = rounds[rounds.length - 1];
  for (const [field, colour, other] of [
    ['mean', COLOURS.up, 'polarisation'],
    ['polarisation', COLOURS.down, 'mean'],
  ] as const) {
    const path = line<RoundSummary>(
      ({ round }) => x(round),
      (round) => y(round[field]),
    );
    svg.append('path').attr('d', path(rounds)).attr('fill', 'none').attr('stroke', colour).attr('stroke-width', 2);
    const apart = last[field] > last[other] ? -2 : 12;
    svg
      .append('text')
      .attr('x', RIGHT + 8)
      .attr('y', y(last[field]) + apart)
      .attr('fill', colour)
      .text(`${field} ${last[field].toFixed(2)}`);
  }
  const rows = motifs.map(({ motif, before, after }) => ({ label: motif, values: [before, after] }));
  if (rows.length > 0)
    drawPanel(container, {
      title: 'People who hold each motif',
      scale: [0, people],
      series: ['before', 'after'],
      rows,
    });
}
