import fc from 'fast-check';
import { DirectedGraph } from 'graphology';
import gexf from 'graphology-gexf';
import { describe, expect, it } from 'vitest';
import { readNetwork } from '../../src/formats/read-network.js';
import { writeBif } from '../../src/formats/write-bif.js';
import { writeDagitty } from '../../src/formats/write-dagitty.js';
import { writeDot } from '../../src/formats/write-dot.js';
import { writeGexf } from '../../src/formats/write-gexf.js';
import { agentSchema } from '../../src/network/agent.js';
import { agentModel } from '../../src/network/agent-model.js';

const LABEL = '<b>"Rent"</b> & co\\';
const agent = agentSchema.parse({
  id: 'p 1',
  stances: ['support'],
  assume: { constructor: 'high' },
  concepts: [
    { id: 'support', gate: { leak: 0.5 } },
    { id: 'the-rent', label: LABEL, bias: 0.4 },
    { id: 'constructor' },
  ],
  links: [
    { from: 'the-rent', to: 'support', weight: -0.5, origin: 'assumed' },
    { from: 'constructor', to: 'the-rent', weight: -1.6, origin: 'stated' },
    { from: 'constructor', to: 'support', weight: 0 },
  ],
});
const logistic = (id, parents) => ({
  id,
  states: ['low', 'high'],
  parents,
  mechanism: { type: 'logistic', bias: 0, weights: parents.map(() => 1) },
});

describe('writeBif', () => {
  it('expands logistic and gate mechanisms, and keeps the names that it changes', () => {
    const text = writeBif(agentModel(agent), agent.id);
    const [, support, rent] = readNetwork(text, 'out.bif').variables;
    expect(support.mechanism.rows.flat()).toEqual([0.5, 0.5, 0.75, 0.25]);
    expect(rent.mechanism.rows[0][1]).toBeCloseTo(1 / (1 + Math.exp(-1.2)), 15);
    expect(rent.mechanism.rows[1][1]).toBeCloseTo(1 / (1 + Math.exp(0.4)), 15);
    expect(text).toContain('// the_rent stands for: the-rent');
  });

  it('keeps the structure under any ids', () => {
    const id = fc.oneof(
      fc.string({ minLength: 1, unit: 'binary' }),
      fc.constantFrom('a-b', 'a b', 'a_b', 'table', '1'),
    );
    const property = fc.property(fc.uniqueArray(id, { minLength: 1, maxLength: 5 }), (ids) => {
      const variables = ids.map((name, at) => logistic(name, ids.slice(0, at)));
      const back = readNetwork(writeBif({ variables }, ids[0]), 'out.bif').variables;
      const names = back.map((variable) => variable.id);
      expect(back.map(({ parents }) => parents)).toEqual(ids.map((_, at) => names.slice(0, at)));
      for (const name of names) expect(name).toMatch(/^[A-Za-z]\w*$/);
    });
    fc.assert(property, { seed: 1 });
  });

  it('refuses a loop and too many parents', () => {
    expect(() => writeBif({ variables: [logistic('a', ['b']), logistic('b', ['a'])] }, 'p')).toThrow('a -> b -> a');
    const roots = Array.from({ length: 21 }, (_, at) => `r${at}`);
    const variables = [...roots.map((id) => logistic(id, [])), logistic('all', roots)];
    expect(() => writeBif({ variables }, 'p')).toThrow('"all" has 21 parents');
  });
});

describe('graph writers', () => {
  it.each([writeDot, writeDagitty, writeGexf])('%o ignores the order of rows', (write) => {
    expect(write({ ...agent, concepts: agent.concepts.toReversed(), links: agent.links.toReversed() })).toBe(
      write(agent),
    );
  });

  it.each([writeDot, writeDagitty])('%o escapes labels and keeps sign, weight and origin', (write) => {
    expect(write(agent)).toContain(String.raw`label="<b>\"Rent\"</b> & co\\"`);
    const edge = write(agent)
      .split('\n')
      .find((line) => line.includes('"constructor" -> "the-rent"'));
    for (const part of ['beta="-1.6"', 'sign="-"', 'origin="stated"']) expect(edge).toContain(part);
  });

  it('marks exposure and outcome for DAGitty, and draws no arrow for "no effect"', () => {
    expect(writeDagitty(agent)).toMatch(/"constructor" \[exposure.*\n"support" \[outcome/);
    expect(writeDagitty(agent)).not.toContain('"constructor" -> "support"');
  });

  it('writes GEXF that reads back', () => {
    const graph = gexf.parse(DirectedGraph, writeGexf(agent));
    expect(graph.getNodeAttribute('the-rent', 'label')).toBe(LABEL);
    expect(graph.getEdgeAttributes('the-rent', 'support')).toMatchObject({
      weight: -0.5,
      sign: '-',
      origin: 'assumed',
    });
    expect(graph.size).toBe(3);
  });
});
