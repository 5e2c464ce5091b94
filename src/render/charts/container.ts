import type { BaseType, Selection } from 'd3';

/** Any element that a view can draw into, in a browser or on a server. */
export type Container<Element extends BaseType = HTMLElement> = Selection<Element, unknown, null, undefined>;

export const COLOURS = { up: '#17697a', down: '#b5482a', ink: '#1f2933', faint: '#9aa5b1', rule: '#e4e7eb' };

export function appendSvg<Element extends BaseType>(
  container: Container<Element>,
  width: number,
  height: number,
  label: string,
): Container<SVGSVGElement> {
  return container
    .append('svg')
    .attr('viewBox', `0 0 ${Math.ceil(width)} ${Math.ceil(height)}`)
    .attr('width', Math.ceil(width))
    .attr('role', 'img')
    .attr('aria-label', label)
    .attr('font-size', 13)
    .attr('fill', COLOURS.ink);
}
