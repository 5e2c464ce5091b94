import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMask, privateFinder } from '../../src/llm/mask.js';

const find = privateFinder(['Ann Price', 'José', "O'Neil", '李明', 'A. (Al) B+']);
const hide = (text) => createMask().hide(text, find);

test.each([
  ['Write to ann.price+x@mail.example.org.', 'Write to [email 1].'],
  ['Ring +44 (0)20 7946 0958, or 555-0142.', 'Ring [phone 1], or [phone 2].'],
  ['(202) 555-0142 or 202.555.0142 or 2025550142', '[phone 1] or [phone 2] or [phone 3]'],
  ['ann\nprice told Ann’s son and Mr PRICE the price', '[name 1] told [name 2]’s son and Mr [name 3] the price'],
  ['josé, O’Neil and josé', '[name 1], [name 2] and [name 1]'],
  ['Jose\u0301 said 我和李明去', '[name 1] said 我和[name 2]去'],
  [String.raw`{"text":"Hello\nAnn"}`, String.raw`{"text":"Hello\n[name 1]"}`],
])('masks %j', (text, masked) => {
  expect(hide(text)).toBe(masked);
});

test.each(['Annual prices', 'from 2019-2024', 'on 2024-03-01', 'It cost 1,250,000 or 3 000 000', 'rent of 1200'])(
  'leaves %j alone',
  (text) => {
    expect(hide(text)).toBe(text);
  },
);

test('any text comes back exactly, and nothing private is left in between', () => {
  const secrets = ['Ann Price', 'ANN', 'josé', 'x@y.example', '020 7946 0958'];
  const words = fc.array(
    fc.oneof(fc.constantFrom(...secrets, '[name 1]', '[Email 2]'), fc.string({ unit: 'grapheme' })),
  );
  fc.assert(
    fc.property(words, (parts) => {
      const mask = createMask();
      const text = parts.join(', ');
      const masked = mask.hide(text, find);
      expect(mask.reveal(masked)).toBe(text);
      for (const secret of secrets) expect(masked).not.toContain(secret);
    }),
    { seed: 1 },
  );
});
