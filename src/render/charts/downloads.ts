import { csvLines } from '../../formats/csv-line.js';
import type { Figure } from './container.js';

export function csvText({ table }: Pick<Figure, 'table'>): string {
  return csvLines(table);
}

/** A drawn chart as a file of its own. XML has no place for control characters, nor a name for a no-break space. */
export function svgText(svg: Element): string {
  return svg.outerHTML
    .replace(/^<svg(?![^>]* xmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"')
    .replaceAll('&nbsp;', ' ')
    .replace(/\p{Cc}/gu, ' ');
}
