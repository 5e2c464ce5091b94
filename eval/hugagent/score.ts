import { groups, mean } from 'd3';
import type { Item, Response, Update } from './items.js';

/** Shares from 0 to 1, but for `mae`, which is in points of a five-point scale. Null where there are no such items. */
export type Row = Record<'state' | 'update' | 'mae' | 'direction', number | null>;

export interface Answered {
  item: Item;
  response: Response;
}

/** From Li et al., arXiv 2510.15144. */
export const PUBLISHED = {
  'People, retested': { state: 0.8484, update: 0.8566, mae: 0.68, direction: 0.8892 },
  'Llama 3.3 70B': { state: 0.7639, update: 0.6757, mae: 1.24, direction: 0.7956 },
  'GPT-4o': { state: 0.7466, update: 0.6311, mae: 1.29, direction: 0.8227 },
  'Generative Agents': { state: 0.7619, update: 0.5822, mae: 1.4, direction: 0.7613 },
  Random: { state: 0.5189, update: 0.4312, mae: 1.88, direction: 0.4674 },
} satisfies Record<string, Row>;

const BASELINE_ITEMS = ['1.1', '2.1', '3.1'];
const UNANSWERED_ERROR = 6;

type Rated = { item: Update; rating: number | undefined };

function utility({ state, update, mae, direction }: Row): number {
  if (state === null || update === null || mae === null || direction === null) return Number.NaN;
  return state / 2 + direction / 4 + update / 8 + Math.max(0, Math.min(1, 1 - mae / 3)) / 8;
}

/** 0 at the random row and 100 at the human one. Null unless both tasks were scored. */
export function ati(row: Row): number | null {
  const [floor, ceiling] = [utility(PUBLISHED.Random), utility(PUBLISHED['People, retested'])];
  return Number.isNaN(utility(row)) ? null : (100 * (utility(row) - floor)) / (ceiling - floor);
}

/** Each topic is scored alone, and the topics are averaged. */
export function score(answered: readonly Answered[]): { overall: Row; topics: [string, Row][] } {
  const topics = groups(answered, ({ item }) => item.topic).map(([topic, theirs]): [string, Row] => [
    topic,
    scoreTopic(theirs),
  ]);
  const over = (key: keyof Row): number | null => mean(topics, ([, row]) => row[key]) ?? null;
  return {
    overall: { state: over('state'), update: over('update'), mae: over('mae'), direction: over('direction') },
    topics,
  };
}

function scoreTopic(answered: readonly Answered[]): Row {
  const states = answered.flatMap(({ item, response }) =>
    item.task_type === 'belief_attribution' ? Number(item.answer.split('/').some((letter) => letter === response)) : [],
  );
  const rated = answered.flatMap(({ item, response }): Rated[] =>
    item.task_type === 'belief_update' ? [{ item, rating: typeof response === 'number' ? response : undefined }] : [],
  );
  const errors = rated.map(({ item: { user_answer, scale }, rating }) =>
    rating === undefined ? UNANSWERED_ERROR : Math.abs(rating - user_answer) / (scale.max > 5 ? 2 : 1),
  );
  return {
    state: mean(states) ?? null,
    update: mean(errors, (error) => Number(error <= 1)) ?? null,
    mae: mean(errors) ?? null,
    direction: directionOf(rated),
  };
}

/** Pairs each opinion with that person's baseline: predicted against predicted, and true against true. */
function directionOf(rated: readonly Rated[]): number | null {
  const opinions = rated.filter(({ item }) => item.question_type === 'opinion');
  const pairs = groups(opinions, ({ item }) => item.participant_id).flatMap(([, theirs]) => {
    const baseline = theirs.find(({ item }) => BASELINE_ITEMS.includes(item.question_id));
    if (!baseline) return [];
    return theirs
      .filter((other) => other !== baseline)
      .map(({ item, rating = Number.NaN }) => ({
        real: Math.sign(item.user_answer - baseline.item.user_answer),
        predicted: Math.sign(rating - (baseline.rating ?? Number.NaN)),
      }));
  });
  const detected = mean(pairs, ({ real, predicted }) => Number(Math.abs(real) === Math.abs(predicted)));
  const bothChanged = pairs.filter(({ real, predicted }) => Math.abs(real * predicted) === 1);
  return detected === undefined
    ? null
    : 0.3 * detected + 0.7 * (mean(bothChanged, ({ real, predicted }) => Number(real === predicted)) ?? 0);
}
