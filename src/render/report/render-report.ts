import { select } from 'd3';
import { parseHTML } from 'linkedom';
import { CAVEAT, counted, madeBy, people, percent, points, pointsRange } from '../../core/format.js';
import { sum } from '../../core/statistics.js';
import type { ReportData } from '../../recap/report-data.js';
import type { Score } from '../../recap/score.js';
import { drawBeliefGraph } from '../charts/belief-graph.js';
import type { Container } from '../charts/container.js';
import { drawEffects, type EffectRow } from '../charts/effect-chart.js';
import { STYLES } from './styles.js';

const PATHS_SHOWN = 6;
/** The page has no script, and may load nothing. */
const PAGE = `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>Causal Minds report</title><style>${STYLES}</style></head><body></body></html>`;

/** One self-contained HTML page. People's words enter it only as text nodes. */
export function renderReport(data: ReportData): string {
  const { document } = parseHTML(PAGE);
  const body = select(document.body);
  body.append('h1').text(data.title);
  note(body, `${CAVEAT} Agents built by ${madeBy(data.simulation.readers)}.`);
  effectSection(body, data);
  personSection(body, data);
  scorecardSection(body, data);
  return document.toString();
}

function note(container: Container, text: string): void {
  container.append('p').attr('class', 'note').text(text);
}

function effectSection(body: Container, { simulation, breakdowns }: ReportData): void {
  const { outcomeLabel, baseline, scenario, effect, interval, moved } = simulation;
  body.append('h2').text(simulation.description);
  const headline = body.append('p').attr('class', 'headline');
  headline
    .append('span')
    .text(
      `${outcomeLabel[0].toUpperCase()}${outcomeLabel.slice(1)} goes from ${percent(baseline)} to ${percent(scenario)}: `,
    );
  headline.append('strong').text(`${points(effect)} points`);
  if (interval) headline.append('span').text(` (${pointsRange(interval)})`);
  const absent =
    simulation.withoutOutcome > 0 ? ` Left out, as they do not hold the outcome: ${simulation.withoutOutcome}.` : '';
  body
    .append('p')
    .text(
      `Of ${people(simulation.people)}, ${moved.up} moved up and ${moved.down} down. The scenario did not reach ${simulation.notReached}.${absent}`,
    );
  for (const warning of simulation.warnings) body.append('p').attr('class', 'warning').text(warning);
  const rows: EffectRow[] = [
    { ...simulation, label: 'Everyone' },
    ...breakdowns.flatMap(({ by, groups }) =>
      groups.map((group, index) => ({ ...group, label: group.level, heading: index === 0 ? (by ?? '') : undefined })),
    ),
  ];
  drawEffects(body, rows, outcomeLabel);
  if (rows.some((row) => row.small)) note(body, '* Fewer than five people, by effective size: treat it as anecdote.');
}

function personSection(body: Container, { agent, trace }: ReportData): void {
  body.append('h2').text(`Why ${agent.id} goes from ${percent(trace.baseline)} to ${percent(trace.scenario)}`);
  const [said] = trace.anchor?.evidence ?? [];
  if (said)
    body.append('p').text(`Their side (${trace.anchor?.side ?? 'rated'}) sets the starting point: “${said.quote}”`);
  if (trace.anchor === null)
    body.append('p').text('They gave no side, so the starting point follows from their reasons alone.');
  const hidden = drawBeliefGraph(body, agent, trace);
  note(
    body,
    `Coloured links carry the effect. Solid links are the person's own, and dashed ones are not. Thicker is stronger.${hidden > 0 ? ` Not shown: ${counted(hidden, 'other link')}.` : ''}`,
  );

  const table = body.append('table');
  const addRow = (contribution: number, text: string): Container<HTMLTableCellElement> => {
    const row = table.append('tr');
    row.append('td').attr('class', 'number').text(points(contribution));
    return row.append('td').text(text);
  };
  for (const { contribution, sentence, links } of trace.paths.slice(0, PATHS_SHOWN)) {
    const cell = addRow(contribution, sentence);
    const quotes = links.flatMap(({ evidence }) => evidence.slice(0, 1));
    for (const text of new Set(
      quotes.map(({ quote, question, source }) => `${question ? `Asked “${question}” ` : ''}“${quote}” (${source})`),
    )) {
      cell.append('blockquote').text(text);
    }
    cell
      .append('div')
      .attr('class', 'note')
      .text(`Links: ${links.map(({ origin }) => origin).join(', ') || 'none'}`);
  }
  addRow(
    trace.remainder + sum(trace.paths.slice(PATHS_SHOWN).map((path) => path.contribution)),
    'Remainder: interaction and smaller paths.',
  );
}

function scorecardSection(body: Container, { recap }: ReportData): void {
  body.append('h2').text('RECAP scorecard');
  const figure = ({ score }: Score): string => score?.toFixed(2) ?? 'none';
  const { covered, shuffled } = recap.motifReuse;
  const axes: [string, Score, string][] = [
    [
      'Traceability',
      recap.traceability,
      "Share of the weight behind stances that is in people's own links, with quotes checked again.",
    ],
    [
      'Adaptability',
      recap.adaptability,
      "Self-consistency only: how often an intervention visibly moves the outcome as the person's links imply.",
    ],
    [
      'Motif reuse',
      recap.motifReuse,
      `Links covered by other people's patterns (${figure(covered)}), above a shuffle of the same graph (${figure(shuffled)}).`,
    ],
    ['Fidelity', recap.fidelity, ''],
  ];
  const table = body.append('table');
  for (const [name, score, meaning] of axes) {
    const row = table.append('tr');
    row.append('th').text(name);
    row.append('td').attr('class', 'number').text(figure(score));
    row
      .append('td')
      .style('white-space', 'nowrap')
      .text(score.interval?.map((end) => end.toFixed(2)).join(' to ') ?? '');
    row.append('td').text(score.reason ?? meaning);
  }
}
