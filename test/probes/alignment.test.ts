import { expect, test } from 'vitest';
import { respondingPersona } from '../../src/probes/gap/subjects.js';

test('with a chain of alignment, a persona reflects on its traits before it decides', async () => {
  const asked = [];
  const ask = async (question, schema) => {
    asked.push([/name your traits/.test(question), Object.keys(schema.shape)]);
    return { answer: 40 };
  };
  for (const aligned of [false, true])
    expect(await respondingPersona({ ask }, aligned).act({ decision: 'How long?' })).toBe(40);
  expect(asked).toEqual([
    [false, ['answer']],
    [true, ['traits', 'involved', 'meaning', 'answer']],
  ]);
});
