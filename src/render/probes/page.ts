import { select } from 'd3';
import { parseHTML } from 'linkedom';
import { CAVEAT, madeBy, people, percent } from '../../core/format.js';
import type { Deliberation } from '../../dialogue/deliberation/summary.js';
import { type ProbeResult, subjectText } from '../../probes/result.js';
import type { Container } from '../charts/container.js';
import { STYLES } from '../report/styles.js';
import { drawDeliberation } from './deliberation-chart.js';
import { drawProbe } from './probe-chart.js';

const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

/** A self-contained page with no script: a title, a headline, charts, and notes. */
function chartPage(title: string, headline: string, notes: string[], draw: (body: Container) => void): string {
  const { document } = parseHTML(
    `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">${POLICY}<title>Causal Minds</title><style>${STYLES}</style></head><body></body></html>`,
  );
  const body = select(document.body);
  body.append('h1').text(title);
  body.append('p').attr('class', 'headline').text(headline);
  for (const note of notes) body.append('p').attr('class', 'note').text(note);
  draw(body);
  return document.toString();
}

export function probePage(result: ProbeResult): string {
  const notes = [
    `${subjectText(result)}. Agents built by ${madeBy(result.readers)}.`,
    ...result.notes,
    ...result.warnings,
  ];
  return chartPage(result.title, result.headline, notes, (body) => drawProbe(body, result));
}

export function deliberationPage(result: Deliberation): string {
  const [first, last] = [result.rounds[0], result.rounds[result.rounds.length - 1]];
  const headline = `Among ${people(result.people)}, ${result.stanceLabel} goes from ${percent(first.mean)} to ${percent(last.mean)}.`;
  const notes = [`${CAVEAT} Agents built by ${madeBy(result.readers)}.`, ...result.warnings];
  return chartPage(result.allSeeing ? 'Deliberation, all-seeing' : 'Deliberation', headline, notes, (body) =>
    drawDeliberation(body, result),
  );
}
