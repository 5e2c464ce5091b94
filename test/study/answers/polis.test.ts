import { describe, expect, it } from 'vitest';
import { documentOfAnswers } from '../../../src/sources/document.js';
import { withStatements } from '../../../src/study/build/read-statements.js';
import { documentsOf, isVerified } from '../../../src/study/evidence.js';
import { answerOf, studyOf } from './fixtures.js';

const STATEMENTS = ['Cats are charming', 'Tolls reduce traffic.', 'Dogs are charming', 'Fish are dull', 'Spam'];
const comments = `comment-id,moderated,comment-body\n${STATEMENTS.map((text, id) => `${id},${id === 4 ? -1 : 1},${text}\n`).join('')}`;
/** Two camps. 30 and 31 did not see the causal statement, 32 only passed, and 33 saw nothing. */
const rows = [
  ...Array.from({ length: 30 }, (_, id) => `${id},${id % 2 ? '-1,-1,1,1' : '1,1,-1,-1'},1`),
  '30,1,,-1,-1,',
  '31,-1,,1,1,',
  '32,0,0,0,0,',
  '33,,,,,',
];
const folder = (votes = rows) => ({
  'talk/comments.csv': comments,
  'talk/participants-votes.csv': `participant,0,1,2,3,4\n${votes.join('\n')}\n`,
  'talk/summary.csv': 'topic,Tolls\n',
});

describe('a Polis folder', () => {
  it('gives those who agreed an endorsed link, with a quote that verifies', async () => {
    const { study, built } = await studyOf(folder(), ['talk']);
    const own = (person) => study.agent(person).links.filter(({ origin }) => origin !== 'fitted');
    expect(own('0')).toMatchObject([{ from: 'toll', to: 'traffic', origin: 'endorsed' }]);
    expect(own('0')[0].weight).toBeLessThan(0);
    expect(isVerified(own('0')[0].evidence[0], documentsOf(study.store, '0'))).toBe(true);
    expect(['1', '30', '32'].flatMap(own)).toEqual([]);
    expect(built).toMatchObject({ people: 34, calibration: { answers: 30 * 4 + 2 * 3, people: 32 } });
    expect(built.rejected.map(({ where }) => where.replace(/.*\//, ''))).toEqual(['summary.csv', 'comments.csv:6']);
  });

  it.each([[[]], [['tolls']]])('predicts unseen votes from the others, with topics %j', async (topics) => {
    const { study, add } = await studyOf(folder(), ['talk'], { topics });
    const votes = () =>
      Promise.all(['30', '31', '32'].map(async (id) => (await answerOf(study, id, STATEMENTS[1])).prediction));
    const [ally, rival, silent] = await votes();
    expect(ally).toBeGreaterThan(0.8);
    expect(rival).toBeLessThan(0.2);
    expect(silent).toBeCloseTo(0.5, 1);
    await add([]);
    await add(['talk']);
    expect(await votes()).toEqual([ally, rival, silent]);
  });

  it('names a bad vote or a repeated participant by its line', async () => {
    await expect(studyOf(folder(['0,1,,,,', '1,1,2,,,']), ['talk'])).rejects.toThrow(
      /votes.csv:3: the vote on statement 1 is "2"/,
    );
    await expect(studyOf(folder(['0,1,,,,', '0,1,,,,']), ['talk'])).rejects.toThrow(
      /votes.csv:3: participant 0 has a second row/,
    );
  });

  it('has each statement read once', async () => {
    const seen = [];
    const read = async ({ text }) => ({ claims: seen.push(text) && [], valuations: [], positions: [] });
    const reader = withStatements({ name: 'counting', read }, () => {});
    const agreed = (...texts) => ({
      ...documentOfAnswers(
        'c',
        'p',
        texts.map((text) => ({ text })),
      ),
      endorsed: true,
    });
    await Promise.all([reader.read(agreed('A', 'B'), []), reader.read(agreed('B', 'A', 'C'), [])]);
    expect(seen.sort()).toEqual(['A', 'B', 'C']);
  });
});
