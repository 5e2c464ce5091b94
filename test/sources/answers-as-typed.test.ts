import { expect, test } from 'vitest';
import { marginRows } from '../../src/sources/margins-table.js';
import { readAnswers } from '../../src/sources/question-table.js';

const table = (...lines) => {
  const [header, ...rows] = lines.map((line, index) => ({ line: index + 1, cells: line.split(',') }));
  return { file: 'a.csv', header, rows };
};
const HEADER = 'person,question,min,max,answer';

test('Likert words are answers, and refusals are set aside with their line', () => {
  const { answers, rejected } = readAnswers(
    table(HEADER, 'a,Q,1,5,Strongly agree', 'b,Q,1,5,NA', "c,Q,1,5,Don't know"),
  );
  expect(answers.map(({ answer }) => answer)).toEqual([5]);
  expect(rejected.map(({ where }) => where)).toEqual(['a.csv:3', 'a.csv:4']);
});

test('a row of totals is named as one', () => {
  expect(() => readAnswers(table(HEADER, 'a,Q,1,5,4', 'Total,,1,5,4'))).toThrow('a.csv:3: this is a row of totals');
  expect(() => marginRows(table('attribute,level,share', 'age,old,1', 'Total,,1'))).toThrow(
    'a.csv:3: this is a row of totals',
  );
});
