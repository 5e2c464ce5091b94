import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '../../../src/core/statistics.js';
import { allot, leastPlaces } from '../../../src/population/growth/allot.js';

it('allots every place, in proportion, and none to a weight of zero', () => {
  const weights = fc
    .array(
      fc.integer({ min: 0, max: 99 }).map((tenths) => tenths / 10),
      { minLength: 1 },
    )
    .filter((all) => sum(all) > 0);
  const property = fc.property(weights, fc.integer({ min: 1, max: 300 }), fc.nat(99), (given, size, start) => {
    const least = leastPlaces(given, size);
    const [plain, floored] = [0, least].map((floor) => allot(given, size, start / 100, floor));
    expect([sum(plain), sum(floored)]).toEqual([size, size]);
    for (const [index, weight] of given.entries()) {
      expect(Math.abs(plain[index] - (weight * size) / sum(given))).toBeLessThan(1 + 1e-9);
      expect(weight === 0 ? floored[index] === 0 : floored[index] >= least).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
