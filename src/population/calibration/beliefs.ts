import { InputError } from '../../core/errors.js';
import { anchorStances } from '../../inference/anchor-stances.js';
import { comparePeople, REACHED } from '../../inference/compare-people.js';
import { DEFAULT_BUDGET } from '../../inference/engine/budget.js';
import { type Change, changeOf, type Inquiry } from '../../inference/inquiry.js';
import { conceptCode, packAgent } from '../../inference/packed.js';
import type { Agent } from '../../network/agent.js';
import type { Operation } from '../../network/scenario.js';
import { DEFAULT_SEED } from '../prepare-run.js';
import { appliesTo } from '../resolve-names.js';

export interface Belief {
  baseline: number;
  scenario: number;
  reached: boolean;
}

/** An agent is asked about many concepts in a row, and is never changed in place. */
const packings = new WeakMap<Agent, Uint8Array>();
const baselinesFound = new WeakMap<Agent, Map<string, number>>();

export function holds({ concepts }: Agent, concept: string): boolean {
  return concepts.some(({ id }) => id === concept);
}

export function inquiryInto(
  concept: string,
  { ownOnly = false, seed = DEFAULT_SEED, without = [] }: Partial<Inquiry> = {},
): Inquiry {
  return { outcome: conceptCode(concept), ownOnly, without, seed, budget: DEFAULT_BUDGET };
}

export function changesFor({ attributes }: Agent, operations: readonly Operation[]): Change[] {
  return operations.filter((operation) => appliesTo(operation, attributes)).map(changeOf);
}

/** The engine's P(high) for a concept that the agent holds, without the operations and with them. */
export function beliefIn(
  agent: Agent,
  concept: string,
  operations: readonly Operation[] = [],
  options: Partial<Inquiry> = {},
): Belief {
  const packed = packings.get(agent) ?? packAgent(agent);
  packings.set(agent, packed);
  const { baseline, scenario, flags, failure } = comparePeople(
    { packed, variants: [changesFor(agent, operations)], variantOf: new Uint16Array(1) },
    inquiryInto(concept, options),
  );
  if (failure)
    throw new InputError(`${failure.aboutEvidence ? 'the evidence ' : ''}${failure.why}`, `person "${agent.id}"`);
  return { baseline: baseline[0], scenario: scenario[0], reached: (flags[0] & REACHED) !== 0 };
}

/** The same with no operations, worked out once: a graph with loops is slow to solve, and many questions lean on it. */
export function baselineIn(agent: Agent, concept: string): number {
  const known = baselinesFound.get(agent) ?? new Map<string, number>();
  const baseline = known.get(concept) ?? beliefIn(agent, concept).baseline;
  baselinesFound.set(agent, known.set(concept, baseline));
  return baseline;
}

/** The agent with biases solved so that these concepts have these baselines, and its anchored stances keep theirs. */
export function withBaselines(agent: Agent, baselines: ReadonlyMap<string, number>): Agent {
  const concepts = agent.concepts.map((concept) => {
    const probability = baselines.get(concept.id);
    return probability === undefined ? concept : { ...concept, anchor: { probability, evidence: [] } };
  });
  // Solving one concept moves those downstream of it, so each pass settles at least one more.
  let solved = { ...agent, concepts };
  for (let pass = 0; pass <= Math.min(baselines.size, 3); pass++) solved = anchorStances(solved);
  return {
    ...agent,
    concepts: agent.concepts.map((concept, index) => ({ ...concept, bias: solved.concepts[index].bias })),
  };
}
