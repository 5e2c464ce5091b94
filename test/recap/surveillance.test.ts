import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { populationOf, trace } from '../../src/index.js';
import { doing } from '../support/arrows.js';

const resident = JSON.parse(readFileSync(new URL('../../agents/surveillance/agent.jsonl', import.meta.url), 'utf8'));

test.each([
  ['privacy concern', 0.3],
  ['opposition', 0.2],
])('high transparency takes %s from 0.7 to %d', (outcome, after) => {
  const result = trace(populationOf([resident]), 'resident', doing('transparency', 'high'), { outcome });
  expect(result.method).toBe('exact');
  expect(result.baseline).toBeCloseTo(0.7, 6);
  expect(result.scenario).toBeCloseTo(after, 6);
});

test('the fitted values follow from the assumed ones and the four targets', () => {
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  const logit = (p) => Math.log(p / (1 - p));
  const over = (high, value) => high * value(0.5) + (1 - high) * value(-0.5);
  const root = (rising, low, high) => {
    const middle = (low + high) / 2;
    if (high - low < 1e-10) return middle;
    return rising(middle) > 0 ? root(rising, low, middle) : root(rising, middle, high);
  };
  const [open, closed] = [logit(0.3), logit((0.7 - 0.1 * 0.3) / 0.9)];
  const opposition = (transparent, weight, bias) =>
    over(transparent, (t) =>
      over(sigmoid(t > 0 ? open : closed), (concern) =>
        over(sigmoid(-6 * t), (crime) =>
          over(sigmoid(-6 * crime), (safety) => sigmoid(bias + weight * (concern - safety))),
        ),
      ),
    );
  const biasFor = (weight) => root((bias) => opposition(0.1, weight, bias) - 0.7, -20, 20);
  const weight = root((tried) => 0.2 - opposition(1, tried, biasFor(tried)), 0, 10);

  const close = (values) => values.map((value) => expect.closeTo(value, 6));
  expect(resident.links.map((link) => link.weight)).toEqual(close([-6, -6, open - closed, weight, -weight]));
  expect(resident.concepts.map((concept) => concept.bias)).toEqual(
    close([logit(0.1), 0, 0, (open + closed) / 2, biasFor(weight)]),
  );
});
