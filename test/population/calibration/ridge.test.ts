import fc from 'fast-check';
import { expect, it } from 'vitest';
import { solveRidge } from '../../../src/population/calibration/ridge.js';

it("agrees with Cramer's rule on two unknowns", () => {
  const number = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
  fc.assert(
    fc.property(fc.array(fc.tuple(number, number, number), { maxLength: 12 }), (rows) => {
      const total = (i, j) => rows.reduce((sum, row) => sum + row[i] * row[j], 0) / 0.5;
      const [a, b, d] = [total(0, 0) + 1 / 2, total(0, 1), total(1, 1) + 1 / 3];
      const equations = rows.map(([x, y, value]) => ({
        terms: [x, y].map((slope, unknown) => ({ unknown, slope })),
        value,
      }));
      const [first, second] = solveRidge(equations, 0.5, [2, 3]);
      expect(first).toBeCloseTo((total(0, 2) * d - b * total(1, 2)) / (a * d - b * b), 5);
      expect(second).toBeCloseTo((a * total(1, 2) - b * total(0, 2)) / (a * d - b * b), 5);
    }),
    { seed: 1 },
  );
});
