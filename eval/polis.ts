/**
 * Brier scores on a hidden fifth of the votes in three Polis consultations. The hidden votes are blanked in a copy of
 * the folder, so they reach neither the links nor the fit. Baselines are fitted on the same splits.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mean } from 'd3';
import { type AnswerRow, ask, build, calibrate, openStudy } from '../src/index.js';
import { questionMeans, squaredErrors, twoFactors } from './answers/baselines.js';
import { type Split, splitVotes } from './answers/polis-split.js';
import { dataPath } from './data.js';

const SEEDS = [1, 2, 3];
/** Brier scores given with the data, on other splits: the statement's mean and the two-factor model. */
const CONSULTATIONS: Record<string, { topic: string; published: string }> = {
  '15-per-hour-seattle': { topic: 'minimum wage', published: '0.233, 0.169' },
  'scoop-hivemind.ubi': { topic: 'UBI', published: '0.124, 0.109' },
  'scoop-hivemind.affordable-housing': { topic: 'affordable housing', published: '0.159, 0.147' },
};

async function predictions(directory: string, hidden: AnswerRow[], answers?: AnswerRow[]): Promise<number[]> {
  const study = openStudy(directory);
  try {
    if (answers) await calibrate(study, answers);
    return (await ask(study, hidden, { explain: false })).predictions.map(({ prediction }) => prediction);
  } finally {
    study.close();
  }
}

async function methods(
  { folder, people, seen, hidden }: Split,
  scratch: string,
  topic?: string,
): Promise<Record<string, number[]>> {
  const built = async (name: string, input: string, topics: string[] = []): Promise<string> => {
    await build(join(scratch, name), [input], { topics });
    return join(scratch, name);
  };
  const blank = join(scratch, 'blank.jsonl');
  writeFileSync(blank, people.map((id) => `${JSON.stringify({ id, concepts: [] })}\n`).join(''));
  return {
    "statement's mean": questionMeans(seen, hidden),
    'two factors': twoFactors(seen, hidden),
    'agents without causal links': await predictions(await built('votes', blank), hidden, seen),
    'agents with causal links': await predictions(await built('links', folder), hidden),
    ...(topic && { 'with links and a topic': await predictions(await built('topic', folder, [topic]), hidden) }),
  };
}

const only = process.argv.slice(2);
for (const name of only.length > 0 ? only : Object.keys(CONSULTATIONS)) {
  const scores = new Map<string, number[]>();
  for (const seed of SEEDS) {
    const scratch = mkdtempSync(join(tmpdir(), 'minds-polis-'));
    try {
      const split = splitVotes(dataPath('polis', name), join(scratch, name), seed);
      for (const [method, predicted] of Object.entries(await methods(split, scratch, CONSULTATIONS[name]?.topic)))
        scores.set(method, [...(scores.get(method) ?? []), mean(squaredErrors(predicted, split.hidden)) ?? Number.NaN]);
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  console.log(`${name} (published mean and two factors: ${CONSULTATIONS[name]?.published ?? 'none'})`);
  for (const [method, splits] of scores)
    console.log(
      `  ${method.padEnd(28)} ${mean(splits)?.toFixed(4)}  (${splits.map((score) => score.toFixed(4)).join(', ')})`,
    );
}
