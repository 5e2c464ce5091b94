import type { Link, Origin } from '../../network/agent.js';
import { appendSvg, COLOURS, type Container, colourOf, signOf } from './container.js';
import { drawArrow, drawBadge, type EdgeLook } from './layered-graph.js';

const DASHES: Partial<Record<Origin, string>> = { assumed: '7 4', borrowed: '2 3', fitted: '9 3 2 3' };

/** Sign is the badge, strength the thickness, and origin the dashes. Colour only repeats the sign. */
export function linkLook({ weight, origin }: Pick<Link, 'weight' | 'origin'>, coloured: boolean): EdgeLook {
  return {
    badge: signOf(weight),
    colour: coloured ? colourOf(weight) : COLOURS.faint,
    width: 0.8 + 0.7 * Math.min(4, Math.abs(weight)),
    dash: DASHES[origin],
    square: origin === 'edited',
  };
}

/** A key to the marks, naming only the origins that occur. */
export function drawLinkKey(container: Container, links: readonly Link[], traced: boolean): void {
  const origins = [...new Set(links.map(({ origin }) => origin))];
  const [plain, marked] = [true, false].map((solid) =>
    origins.filter((origin) => solid === (!DASHES[origin] && origin !== 'edited')),
  );
  const key = container.append('div').attr('class', 'key');
  for (const alike of [plain, ...marked.map((origin) => [origin])].filter(({ length }) => length > 0)) {
    const entry = key.append('span');
    const look = { ...linkLook({ weight: 1, origin: alike[0] }, false), colour: COLOURS.muted };
    const sample = appendSvg(entry, 66, 20, '').attr('aria-hidden', true).append('g');
    drawArrow(sample, look, [
      { x: 0, y: 10 },
      { x: 66, y: 10 },
    ]);
    drawBadge(sample.append('g').attr('transform', 'translate(32,10)'), look);
    entry.append('span').text(alike.join(' or '));
  }
  key
    .append('span')
    .text(`+ raises, − lowers. Thicker is stronger.${traced ? ' The shaded concepts carry the effect.' : ''}`);
}
