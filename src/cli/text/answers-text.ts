import { CAVEAT, counted, madeBy, people, points } from '../../core/format.js';
import type { Asked, CalibrateResult, Prediction } from '../../index.js';
import { lines, oneLine, table } from '../output.js';

const LISTED = 10;

export function askText({ predictions, readers }: Asked): string {
  const headings = new Map<string, Prediction[]>();
  for (const row of predictions) {
    const heading = `${oneLine(row.question)}${row.scenario === undefined ? '' : ` [${oneLine(row.scenario)}]`}`;
    headings.set(heading, [...(headings.get(heading) ?? []), row]);
  }
  return lines(
    ...[...headings].map(([heading, rows]) =>
      lines(
        heading,
        readingOf(rows),
        table(
          [
            ['Person', 'Answer', 'Basis', 'Weighs most (points)'],
            ...rows.map((row) => [row.person, row.prediction.toFixed(2), row.basis, reasonOf(row)]),
          ],
          'lr',
        ),
        '',
      ),
    ),
    `Agents built by ${madeBy(readers)}. ${CAVEAT}`,
  );
}

function readingOf(rows: Prediction[]): string | undefined {
  const trace = (rows.find(({ basis }) => basis === 'concept') ?? rows.find(({ basis }) => basis === 'calibrated'))
    ?.trace;
  if (!trace) return undefined;
  const settings = trace.operations.map((change) =>
    'concept' in change
      ? `${change.op} ${change.concept}=${change.value}`
      : `${change.op} ${change.from} -> ${change.to}`,
  );
  return `  Read as: ${trace.concept} is ${trace.reversed ? 'low' : 'high'}${settings.length > 0 ? `, under ${settings.join(', ')}` : ''}`;
}

/** The strongest path of a scenario, or else the strongest link, signed toward a higher answer. */
function reasonOf({ trace }: Prediction): string {
  const [path, link] = [trace?.paths.at(0), trace?.links.at(0)];
  const top = path ?? link;
  if (!trace || !top) return '';
  const links = path?.links ?? (link ? [link] : []);
  const quote = links.flatMap(({ evidence }) => evidence).at(0)?.quote;
  const size = points(trace.reversed ? -top.contribution : top.contribution);
  const origins = [...new Set(links.map(({ origin }) => origin))].join(', ');
  return `${size} ${links.map(({ from }) => from).join(' -> ')} (${origins})${quote === undefined ? '' : ` "${oneLine(quote, 70)}"`}`;
}

/** One line on a study's calibration. */
export function calibrationLine(
  fit: Pick<CalibrateResult, 'answers' | 'people' | 'carriedOver' | 'questions' | 'outlooks'>,
): string {
  const others =
    fit.carriedOver > 0 ? ` What was learnt carries over to ${people(fit.carriedOver)} who gave none.` : '';
  return `Calibrated on ${counted(fit.answers, 'answer')} from ${people(fit.people)} to ${counted(fit.questions.length, 'question')}, with ${counted(fit.outlooks, 'outlook')}.${others}`;
}

export function calibrateText(result: CalibrateResult): string {
  const { read, replaced, rejected, questions, linkAnswers } = result;
  const rows = questions
    .slice(0, LISTED)
    .map(({ concept, added, answers }) => [String(answers), added ? 'added' : 'their own', concept]);
  return lines(
    `Read ${counted(read, 'answer')}${replaced > 0 ? `, replacing ${counted(replaced, 'earlier one')}` : ''}.`,
    rejected.length > 0 &&
      `Set aside ${counted(rejected.length, 'row')} with a blank answer, the first at ${rejected[0].where}.`,
    calibrationLine(result),
    linkAnswers > 0 && `Link weights were fitted to ${counted(linkAnswers, 'answer')} given under a scenario.`,
    table([['Answers', 'Concept', 'Its id, for --outcome'], ...rows], 'r'),
    questions.length > LISTED && `  and ${questions.length - LISTED} more, which --json lists`,
    `Agents built by ${madeBy(result.readers)}. A person's own answers are now inputs: only answers kept back can test the fit.`,
  );
}
