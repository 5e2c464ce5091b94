/**
 * Our agents beside personas prompted on a language model, for a sample of the chatbot-opinions people (Fish et al.,
 * arXiv 2309.01291). The agents are cross-validated by person. The figures speak for the named model alone.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build, calibrate, openStudy, type Recap, recap } from '../src/index.js';
import { dataPath } from './data.js';

const { values } = parseArgs({
  options: {
    model: { type: 'string' },
    'base-url': { type: 'string' },
    sample: { type: 'string' },
    'answers-only': { type: 'boolean' },
    /** A folder to keep the study in, so that a second run reuses the model's replies. */
    keep: { type: 'string' },
  },
});

function figure({ score, interval }: Recap['subjects'][number]['fidelity']): string {
  const ends = interval ? ` (${interval.map((end) => end.toFixed(2)).join(' to ')})` : '';
  return (score === null ? 'none' : `${score.toFixed(2)}${ends}`).padEnd(22);
}

const [interviews, answers] = ['interviews.csv', 'answers.csv'].map((name) => dataPath('chatbot-opinions', name));
const directory = values.keep ?? mkdtempSync(join(tmpdir(), 'minds-personas-'));
await build(directory, [interviews], { topics: ['chatbot personalization'], matcher: 'words' });
const study = openStudy(directory);
try {
  await calibrate(study, answers, { replace: true });
  const { subjects, fidelity, people, warnings } = await recap(study, {
    answers,
    answersOnly: values['answers-only'],
    sample: values.sample === undefined ? undefined : Number(values.sample),
    model: { name: values.model, baseUrl: values['base-url'] },
    onProgress: ({ task, done, total }) => task.includes('Persona') && console.error(`${task}: ${done} of ${total}`),
  });
  const spreads = [fidelity, ...fidelity.baselines].map(({ spread }) => spread?.toFixed(2) ?? 'none');
  console.log(`${people} people, ${fidelity.answers} answers\n`);
  console.log(
    `${''.padEnd(50)}${['Traceability', 'Adaptability', 'Fidelity'].map((name) => name.padEnd(22)).join('')}Spread`,
  );
  for (const [at, subject] of subjects.entries())
    console.log(
      `${subject.name.padEnd(50)}${[subject.traceability, subject.adaptability, subject.fidelity].map(figure).join('')}${spreads[at]}`,
    );
  console.log(['', fidelity.verdict, ...warnings].join('\n'));
} finally {
  study.close();
  if (values.keep === undefined) rmSync(directory, { recursive: true });
}
