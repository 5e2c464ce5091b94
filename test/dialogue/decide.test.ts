import { expect, test } from 'vitest';
import { choose, decide } from '../../src/dialogue/decide.js';
import { parseAgent } from '../../src/network/parse-agent.js';
import { parsed } from './fixtures.js';

const sigmoid = (x) => 1 / (1 + Math.exp(-x));

function commuter(weight, utilities = { health: 10 }) {
  const agent = parsed('p', `cycling -> health ${weight}`);
  const options = [
    { id: 'drive', level: 0, payoff: 2 },
    { id: 'cycle', level: 1 },
  ];
  agent.concepts[0].decision = { options, utilities };
  return parseAgent(agent, 'test');
}

test('the choice follows the belief, and its trace adds up', () => {
  expect(choose(commuter(0.5)).chosen).toBe('drive');
  const decision = decide(commuter(2));
  const gain = 10 * (sigmoid(1) - sigmoid(-1));
  expect(decision).toMatchObject({ chosen: 'cycle', runnerUp: 'drive', payoff: -2 });
  expect(decision.margin).toBeCloseTo(gain - 2, 12);
  expect(decision.paths[0].contribution).toBeCloseTo(gain, 9);
  expect(decide(commuter(0.5)).paths[0].contribution).toBeCloseTo(-10 * (sigmoid(0.25) - sigmoid(-0.25)), 9);
});

test('noise is seeded, and gives logit choice', () => {
  const agent = commuter(2);
  const draws = () => Array.from({ length: 2000 }, (_, seed) => choose(agent, { noise: 3, seed }).chosen);
  const share = draws().filter((chosen) => chosen === 'cycle').length / 2000;
  expect(Math.abs(share - sigmoid((10 * (sigmoid(1) - sigmoid(-1)) - 2) / 3))).toBeLessThan(0.03);
  expect(draws()).toEqual(draws());
});

test('a utility on an unknown concept, or no decision at all, is an error', () => {
  expect(() => commuter(1, { wealth: 1 })).toThrow(/"utilities" names "wealth"/);
  expect(() => choose(parsed('p', 'a -> b 1'))).toThrow(/none of their concepts has a "decision"/);
});
