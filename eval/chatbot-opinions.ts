/**
 * Error in the ratings of people whose answers were kept back, in five folds by person. Everyone's agent is built from
 * their interview, and only the other folds' answers calibrate the study.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { deviation, mean, randomLcg, range, rollup, shuffler } from 'd3';
import { type AnswerRow, ask, build, calibrate, openStudy, type Study } from '../src/index.js';
import { questionMeans, squaredErrors } from './answers/baselines.js';
import { dataPath } from './data.js';

const FOLDS = 5;
const SEEDS = [1, 2, 3, 4];

const answers = parse<Record<string, string>>(readFileSync(dataPath('chatbot-opinions', 'answers.csv')), {
  columns: true,
}).map(
  ({ person, question, min, max, answer }): AnswerRow => ({ person, question, min: +min, max: +max, answer: +answer }),
);
const people = [...new Set(answers.map(({ person }) => person))];

async function crossValidate(study: Study): Promise<string> {
  const errors: { person: string; baseline: number; agents: number }[] = [];
  for (const seed of SEEDS) {
    const order = shuffler(randomLcg(seed))([...people]);
    for (const fold of range(FOLDS)) {
      const [hidden, seen] = [true, false].map((side) =>
        answers.filter(({ person }) => (order.indexOf(person) % FOLDS === fold) === side),
      );
      await calibrate(study, seen, { replace: true });
      const { predictions } = await ask(study, hidden, { explain: false });
      const agents = squaredErrors(
        predictions.map(({ prediction }) => prediction),
        hidden,
      );
      const baseline = squaredErrors(questionMeans(seen, hidden), hidden);
      errors.push(...hidden.map(({ person }, index) => ({ person, baseline: baseline[index], agents: agents[index] })));
    }
  }
  const [baseline, agents] = (['baseline', 'agents'] as const).map((key) =>
    Math.sqrt(mean(errors, (row) => row[key]) ?? Number.NaN),
  );
  const gains = rollup(
    errors,
    (rows) => mean(rows, (row) => row.baseline - row.agents),
    ({ person }) => person,
  );
  const standardError = (deviation(gains.values()) ?? Number.NaN) / Math.sqrt(people.length) / (2 * baseline ** 2);
  return `statement's mean ${baseline.toFixed(3)}, agents ${agents.toFixed(3)}: ${(100 * (1 - agents / baseline)).toFixed(1)}% lower (standard error ${(100 * standardError).toFixed(1)})`;
}

for (const topics of [['chatbot personalization'], []]) {
  const directory = mkdtempSync(join(tmpdir(), 'minds-chatbot-'));
  await build(directory, [dataPath('chatbot-opinions', 'interviews.csv')], { topics });
  const study = openStudy(directory);
  try {
    console.log(`RMSE ${topics.length > 0 ? 'with' : 'without'} a topic: ${await crossValidate(study)}`);
  } finally {
    study.close();
    rmSync(directory, { recursive: true });
  }
}
console.log("Published, on other people: statement's mean 1.28, ridge regression on TF-IDF 1.27");
