import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../../../src/core/statistics.js';
import { fitFactors } from '../../../src/population/raking/fit-factors.js';
import { levelIndex } from '../../../src/population/raking/margins.js';

const CELLS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];
const margin = (share) => ({
  attribute: 'x',
  levels: [
    { level: 'a', share },
    { level: 'b', share: 1 - share },
  ],
});
const weights = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 4, maxLength: 4 });
const share = fc.integer({ min: 5, max: 95 }).map((percent) => percent / 100);

describe('raking factors', () => {
  it('meet both margins and keep the odds ratio, which together define raking', () => {
    const odds = ([a, b, c, d]) => (a * d) / (b * c);
    const property = fc.property(weights, share, share, (given, rows, columns) => {
      const factors = fitFactors(CELLS, given, { margins: [margin(rows), margin(columns)], trim: null });
      const raked = factors.map((factor, cell) => factor * given[cell]);
      expect((raked[0] + raked[1]) / sum(given)).toBeCloseTo(rows, 8);
      expect((raked[0] + raked[2]) / sum(given)).toBeCloseTo(columns, 8);
      expect(odds(raked)).toBeCloseTo(odds(given), 6);
    });
    fc.assert(property, { seed: 1 });
  });

  it('never pass the trim, and keep the total', () => {
    const property = fc.property(weights, share, share, (given, rows, columns) => {
      const factors = fitFactors(CELLS, given, { margins: [margin(rows), margin(columns)], trim: 1.5 });
      expect(Math.max(...factors)).toBeLessThanOrEqual(1.5);
      expect(sum(factors.map((factor, cell) => factor * given[cell]))).toBeCloseTo(sum(given), 8);
    });
    fc.assert(property, { seed: 1 });
  });

  it('place numbers in bands, and nobody by a missing value', () => {
    const age = {
      attribute: 'age',
      levels: ['0', '18-34', '35 to 64', '65+'].map((level) => ({ level, share: 0.25 })),
    };
    const given = [0, 18, '34', 64, 90, '18-34', 17, null, 'old'];
    expect(given.map((value) => levelIndex(age, { age: value }))).toEqual([0, 1, 1, 2, 3, 1, -1, -1, -1]);
  });
});
