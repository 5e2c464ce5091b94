import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, RunError } from '../../src/core/errors.js';
import { createBudget } from '../../src/llm/budget.js';
import { modelSettingsSchema } from '../../src/llm/settings.js';

const budgetWith = (given) => createBudget(modelSettingsSchema.parse({ name: 'm', ...given }));

test('a cost cap needs both prices', () => {
  expect(() => budgetWith({ maxCost: 1, inputPricePerMillion: 1 })).toThrow(InputError);
});

test('a call waits for room that a call in flight may give back', async () => {
  const budget = budgetWith({ maxTokens: 100 });
  const settle = await budget.reserve({ input: 10, output: 70 });
  const waiting = budget.reserve({ input: 10, output: 70 });
  settle({ input: 10, output: 10 });
  (await waiting)({ input: 10, output: 10 });
  await expect(budget.reserve({ input: 10, output: 51 })).rejects.toThrow(RunError);
});

test('however calls interleave, the cap holds', async () => {
  const calls = fc.array(fc.record({ most: fc.integer({ min: 1, max: 60 }), unused: fc.nat(20) }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), calls, async (scheduler, planned) => {
      const budget = budgetWith({ maxCost: 200, inputPricePerMillion: 0, outputPricePerMillion: 2e6 });
      let billed = 0;
      const running = planned.map(async ({ most, unused }) => {
        const settle = await budget.reserve({ input: 5, output: most });
        const output = await scheduler.schedule(Promise.resolve(Math.max(1, most - unused)));
        billed += 2 * output;
        settle({ input: 5, output });
      });
      await scheduler.waitFor(Promise.allSettled(running));
      expect(billed).toBeGreaterThan(0);
      expect(billed).toBeLessThanOrEqual(200);
    }),
    { seed: 1 },
  );
});
