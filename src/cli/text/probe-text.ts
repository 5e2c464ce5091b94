import { madeBy } from '../../core/format.js';
import type { ProbeResult } from '../../index.js';
import { lines, table } from '../output.js';

function heading({ title, model, people }: ProbeResult): string {
  return `${title}: ${model === null ? 'graph agents' : `personas prompted on ${model}`}, n = ${people}`;
}

export function probeText(result: ProbeResult, chart: string): string {
  const tables = result.panels.map(({ title, series, rows }) => {
    const cells = rows.map(({ label, values }) => [label, ...values.map((value) => value?.toFixed(2) ?? 'n/a')]);
    return lines(title, table([['', ...series], ...cells], `l${'r'.repeat(series.length)}`), '');
  });
  return lines(
    heading(result),
    result.headline,
    '',
    ...tables,
    ...result.notes,
    `Agents built by ${madeBy(result.readers)}. Chart: ${chart}`,
  );
}

export function latestText(results: ProbeResult[]): string {
  return (
    results.map((result) => lines(heading(result), `  ${result.headline}`)).join('\n') ||
    'No probe has been run on this study.'
  );
}
