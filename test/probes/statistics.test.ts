import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.js';
import { etaSquared, quantileMap, spearman } from '../../src/probes/statistics.js';
import { PROFILES } from '../../src/probes/trust/game.js';
import { imposedPrior } from '../../src/probes/trust/population-level.js';

test('eta squared matches a worked example', () => {
  const groups = [3.5, 6.5, 4.5, 5.5].map((mean, at) => ({ mean, sd: [1.5, 2.5, 1.8, 2.2][at], size: 100 }));
  expect(etaSquared(groups)).toBeCloseTo(0.23349, 5);
});

test('rho shares ranks among ties, skips what is missing, and gives a flat side nothing', () => {
  expect(spearman([1, 2, 3, 4], [10, 30, 20, 40])).toBeCloseTo(0.8, 12);
  expect(spearman([1, 2, 2, 4, Number.NaN], [1, 2, 3, 4, 0])).toBeCloseTo(4.5 / Math.sqrt(4.5 * 5), 12);
  expect(spearman([1, 2, 3], [5, 5, 5])).toBe(0);
});

test('quantile mapping averages the interval that a score occupies, and keeps the mean', () => {
  expect(quantileMap(10, [10, 10, 50, 90], [1, 2, 3, 4, 5])).toBeCloseTo((1 + 2 + 3 / 2) / 2.5, 12);
  const property = fc.property(fc.array(fc.nat(9), { minLength: 1, maxLength: 30 }), (raw) => {
    const total = raw.reduce((sum, score) => sum + quantileMap(score, raw, [1, 1, 2, 5, 6]), 0);
    expect(total / raw.length).toBeCloseTo(3, 9);
  });
  fc.assert(property, { seed: 1 });
});

test.each([0.8, 0.2])('an imposed prior correlates %f with the stated one', (target) => {
  const [prior] = imposedPrior([[5, 1, 7, 3]], target, randomStream(1));
  expect(spearman(prior, [5, 1, 7, 3])).toBeCloseTo(target, 12);
});

test('no two attributes are confounded', () => {
  for (let a = 0; a < 4; a++)
    for (let b = 0; b < a; b++) expect(new Set(PROFILES.map((profile) => `${profile[a]}${profile[b]}`)).size).toBe(16);
});
