import type { AgentInput, ScenarioInput } from '../../src/index.js';

const CONCEPTS = 20;
const STANCE_PARENTS = 6;
const MOST_PARENTS = 3;

export const OUTCOME = `c${CONCEPTS - 1}`;
export const LEVER = 'c2';
export const SCENARIO: ScenarioInput = { outcome: OUTCOME, operations: [{ op: 'do', concept: LEVER, value: 'high' }] };

/** Park and Miller's generator: enough for making up graphs, and the same on every machine. */
function generator(seed: number): () => number {
  let state = 1 + ((seed * 2_654_435_761) % 2_147_483_646);
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A person with 20 concepts: 6 parents on the stance, and 1 to 3 on every other concept but the first. */
export function person(index: number, sharedStructure: boolean): AgentInput {
  const [number, shape] = [generator(2 * index + 1), generator(sharedStructure ? 2 : 2 * index + 2)];
  const between = (limit: number): number => Math.round((2 * number() - 1) * limit * 1e4) / 1e4;
  const concepts = Array.from({ length: CONCEPTS }, (_, place) => ({ id: `c${place}`, bias: between(1) }));
  const links = concepts.flatMap(({ id }, place) => {
    const parents = new Set<number>();
    const wanted = id === OUTCOME ? STANCE_PARENTS : Math.min(place, 1 + Math.floor(shape() * MOST_PARENTS));
    while (parents.size < wanted) parents.add(Math.floor(shape() * place));
    return [...parents].map((parent) => ({ from: `c${parent}`, to: id, weight: between(3), spread: 0.5 }));
  });
  return { id: `p${String(index).padStart(7, '0')}`, stances: [OUTCOME], concepts, links };
}

export function* people(count: number, sharedStructure: boolean): Generator<AgentInput> {
  for (let index = 0; index < count; index++) yield person(index, sharedStructure);
}
