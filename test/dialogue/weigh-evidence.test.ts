import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beliefIn, setting } from '../../src/dialogue/ask-graph.js';
import { weighEvidence } from '../../src/dialogue/weigh-evidence.js';
import { parsed, renter, withCore } from './fixtures.js';

const rise = { concept: 'crime_rate', direction: 1, trust: 0.6 };
const cheaper = { concept: 'rent', cause: 'upzoning', direction: -1, trust: 0.6 };

test("a report on an even belief gives Bayes' answer for a source that knows six times in ten", () => {
  expect(beliefIn(weighEvidence(renter(), rise).agent, 'crime_rate')).toBeCloseTo(0.6 + 0.4 / 2, 12);
});

test('a finding about a cause leaves the odds alone where the cause is low', () => {
  const { agent } = weighEvidence(renter(), cheaper);
  const odds = (held, state) => 1 / (1 / beliefIn(held, 'rent', [setting('upzoning', state)]) - 1);
  expect(odds(agent, 'low')).toBeCloseTo(odds(renter(), 'low'), 12);
  expect(odds(agent, 'high')).toBeCloseTo(odds(renter(), 'high') / 4, 12);
});

test('a finding counts once, at its best source, in any order', () => {
  const trusts = fc.array(fc.double({ min: 0.01, max: 0.9, noNaN: true }), { minLength: 1, maxLength: 6 });
  const property = fc.property(trusts, (sources) => {
    let state = { agent: renter(), heard: [] };
    for (const trust of sources) state = weighEvidence(state.agent, { ...rise, trust }, state.heard);
    expect(beliefIn(state.agent, 'crime_rate')).toBeCloseTo((1 + Math.max(...sources)) / 2, 7);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each(['rent', 'upzoning>rent'])('core %s is moved by no finding, with or without its cause', (name) => {
  const agent = withCore(renter(), name);
  for (const cause of ['upzoning', undefined])
    expect(weighEvidence(agent, { ...cheaper, cause })).toMatchObject({ agent, verdict: 'core' });
});

test('a core belief is not moved through its causes, which do move', () => {
  const before = withCore(withCore(parsed('p', 'a -> b 2, b -> c 2, a -> c 1, c -> support 2'), 'b'), 'support');
  const { agent } = weighEvidence(before, { concept: 'a', direction: 1, trust: 0.8 });
  expect(beliefIn(agent, 'a')).toBeCloseTo(0.9, 9);
  for (const id of ['b', 'support']) expect(beliefIn(agent, id)).toBeCloseTo(beliefIn(before, id), 9);
});

test('a null finding shrinks the believed effect by the trust in it', () => {
  expect(weighEvidence(renter(), { ...cheaper, direction: 0 }).agent.links[0].weight).toBeCloseTo(-1.6 * 0.4, 9);
});

test.each([1, -1])('a gate moves in direction %i', (direction) => {
  const gated = parsed('p', 'a -> b 0.8');
  gated.concepts[1].gate = { leak: 0 };
  const { agent } = weighEvidence(gated, { concept: 'b', direction, trust: 0.5 });
  expect(Math.sign(beliefIn(agent, 'b') - 0.4)).toBe(direction);
});

test('bad findings are refused', () => {
  expect(() => weighEvidence(renter(), { ...rise, trust: 2 })).toThrow(/trust must be from 0 to 1/);
  expect(() => weighEvidence(renter(), { ...rise, concept: 'rnet' })).toThrow(/unknown concept "rnet"/);
});
