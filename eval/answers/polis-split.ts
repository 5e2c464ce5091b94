import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { randomLcg, rollup, shuffler } from 'd3';
import type { AnswerRow } from '../../src/index.js';

export interface Split {
  /** A copy of the consultation with the hidden votes blanked. */
  folder: string;
  people: string[];
  seen: AnswerRow[];
  hidden: AnswerRow[];
}

const LEAST_BY_PERSON = 7;
const LEAST_ON_STATEMENT = 10;

/** Hides a random fifth of the agree and disagree votes, among people and statements that have enough of them. */
export function splitVotes(source: string, folder: string, seed: number): Split {
  const comments = parse<Record<string, string>>(readFileSync(join(source, 'comments.csv')), { columns: true });
  const texts = new Map(
    comments.filter((row) => row.moderated !== '-1').map((row) => [row['comment-id'], row['comment-body']]),
  );
  const matrix =
    readdirSync(source).find((name) => /^participants?-votes\.csv$/.test(name)) ?? 'participants-votes.csv';
  const [header, ...rows]: string[][] = parse(readFileSync(join(source, matrix)));
  const votes = rows.flatMap((row) =>
    header.flatMap((id, column) => {
      const question = texts.get(id);
      const cast = question !== undefined && Math.abs(Number(row[column])) === 1;
      return cast ? { row, column, person: row[0], question, min: 0, max: 1, answer: Number(row[column] === '1') } : [];
    }),
  );
  const [byPerson, byStatement] = (['person', 'question'] as const).map((key) =>
    rollup(
      votes,
      ({ length }) => length,
      (vote) => vote[key],
    ),
  );
  const eligible = votes.filter(
    ({ person, question }) =>
      (byPerson.get(person) ?? 0) >= LEAST_BY_PERSON && (byStatement.get(question) ?? 0) >= LEAST_ON_STATEMENT,
  );
  const hidden = new Set(shuffler(randomLcg(seed))(eligible).slice(0, Math.round(eligible.length / 5)));
  for (const { row, column } of hidden) row[column] = '';
  mkdirSync(folder);
  copyFileSync(join(source, 'comments.csv'), join(folder, 'comments.csv'));
  writeFileSync(join(folder, matrix), [header, ...rows].map((row) => `${row.join(',')}\n`).join(''));
  return {
    folder,
    people: rows.map(([person]) => person),
    seen: votes.filter((vote) => !hidden.has(vote)),
    hidden: [...hidden],
  };
}
