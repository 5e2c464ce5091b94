import { points } from '../../core/format.js';
import { AXIS_HEIGHT, drawChangeAxis } from './change-axis.js';
import { appendSvg, appendText, COLOURS, type Container, colourOf, pickable, wrapped } from './container.js';

export interface BarRow {
  label: string;
  change: number;
  note?: string;
  /** Drawn in grey: a remainder. */
  quiet?: boolean;
  onPick?: () => void;
}

const [WIDTH, LINE, PAD, LEFT, RIGHT, WRAP] = [860, 17, 12, 450, 710, 62];

/** A bar for each labelled change in probability. */
export function drawBarRows(container: Container, rows: BarRow[], caption: string): void {
  let bottom = 0;
  const placed = rows.map((row) => {
    const lines = wrapped(row.label, WRAP);
    const height = LINE * lines.length + PAD;
    bottom += height;
    return { ...row, lines, height, y: bottom - height / 2 };
  });
  const svg = appendSvg(container, WIDTH, bottom + AXIS_HEIGHT, caption);
  const x = drawChangeAxis(
    svg,
    rows.map(({ change }) => change),
    [LEFT, RIGHT, bottom],
    caption,
  );
  for (const { label, change, note = '', quiet, onPick, lines, height, y } of placed) {
    const row = svg.append('g').attr('transform', `translate(0,${y})`);
    pickable(row, `${label}: ${points(change)} points`, onPick);
    row
      .append('rect')
      .attr('y', -height / 2)
      .attr('width', WIDTH)
      .attr('height', height)
      .attr('rx', 4)
      .attr('fill', COLOURS.up)
      .attr('fill-opacity', 0);
    for (const [index, line] of lines.entries())
      appendText(row, [6, LINE * (index - (lines.length - 1) / 2)], line).attr('fill', quiet ? COLOURS.muted : null);
    row
      .append('path')
      .attr('d', `M${x(0)},0H${x(change)}`)
      .attr('stroke', quiet ? COLOURS.faint : colourOf(change))
      .attr('stroke-width', 14);
    appendText(row, [RIGHT + 52, 0], points(change), 'end').attr('font-weight', 600);
    appendText(row, [RIGHT + 64, 0], note)
      .attr('font-size', 12)
      .attr('fill', COLOURS.muted);
  }
}
