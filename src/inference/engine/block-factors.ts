import type { GateMechanism } from '../../network/causal-model.js';
import { conditionalOf, noiseBelow, noiseWithin } from './distribution.js';
import { advance, cellsOf, type PlannedFactor } from './factor.js';
import type { Block, Node, Unfolded } from './unfold.js';

/** The slots that factors range over. A slot whose state is known takes no part in any scope. */
export interface Slots {
  nodes: Map<number, Node>;
  sizes: number[];
  known: Map<number, number>;
  /** Scratch states, by slot. */
  values: Float64Array;
}

export function slotsOf({ nodes, slots }: Unfolded): Slots {
  const sizes = new Array<number>(slots).fill(1);
  const known = new Map<number, number>();
  for (const { slot, states, observed, mechanism, forced } of nodes.values()) {
    sizes[slot] = states;
    const certain = forced && mechanism.type === 'table' ? mechanism.rows[0].indexOf(1) : -1;
    if (observed !== undefined || certain >= 0) known.set(slot, observed ?? certain);
  }
  return { nodes, sizes, known, values: new Float64Array(slots) };
}

/** The unknown slots of a block, and those of its parents outside it. */
export function scopeOf({ nodes }: Block, { known }: Slots): { own: number[]; inputs: number[] } {
  const members = nodes.map((node) => node.slot);
  const parents = nodes.length === 1 ? nodes[0].parents : [...new Set(nodes.flatMap((node) => node.parents))];
  return {
    own: members.filter((slot) => !known.has(slot)),
    inputs: parents.filter((slot) => !known.has(slot) && !members.includes(slot)),
  };
}

export function resetValues({ nodes }: Block, { known, values }: Slots): void {
  for (const node of nodes) {
    values[node.slot] = known.get(node.slot) ?? 0;
    for (const parent of node.parents) values[parent] = known.get(parent) ?? 0;
  }
}

const SMALL_GATE = 3;

/** The factors of a variable, or of a variable and its twin, which share one noise. */
export function variableFactors(block: Block, slots: Slots): PlannedFactor[] {
  const [node, twin] = block.nodes as [Node, Node?];
  if (!twin && node.mechanism.type === 'gate' && node.parents.length > SMALL_GATE) {
    return gateChain(node, node.mechanism, slots);
  }
  const { own, inputs } = scopeOf(block, slots);
  const { sizes, values } = slots;
  const build = (): Float64Array => {
    const first = conditionalOf(node, slots.nodes);
    const second = twin && conditionalOf(twin, slots.nodes);
    const width = cellsOf(own, sizes);
    const table = new Float64Array(width * cellsOf(inputs, sizes));
    resetValues(block, slots);
    for (let row = 0; row < table.length; row += width, advance(values, inputs, sizes)) {
      const distribution = first(values);
      const twinDistribution = second?.(values);
      for (let cell = row; cell < row + width; cell++, advance(values, own, sizes)) {
        const state = values[node.slot];
        if (twin && twinDistribution) {
          const low = noiseBelow(distribution, state);
          table[cell] = noiseWithin(twinDistribution, values[twin.slot], low, low + distribution[state]);
        } else table[cell] = distribution[state];
      }
    }
    return table;
  };
  return [{ scope: [...own, ...inputs], build }];
}

/** A gate as a chain of hidden bits, causes first and then preventers, so that its cost is linear in its parents. */
function gateChain(node: Node, { leak, weights }: GateMechanism, slots: Slots): PlannedFactor[] {
  const order = [...weights.keys()].sort((a, b) => Math.sign(weights[b]) - Math.sign(weights[a]));
  const newBit = (): number => slots.sizes.push(2) - 1;
  let previous = newBit();
  const factors = [bitFactor([previous], slots, () => leak)];
  order.forEach((parent, step) => {
    const next = step === order.length - 1 ? node.slot : newBit();
    const weight = weights[parent];
    const high = ([before, cause]: number[]): number =>
      weight > 0 ? 1 - (1 - before) * (1 - weight * cause) : before * (1 + weight * cause);
    factors.push(bitFactor([next, previous, node.parents[parent]], slots, high));
    previous = next;
  });
  return factors;
}

/** The factor of `bits[0]` given the other bits. */
function bitFactor(bits: number[], { known }: Slots, high: (inputs: number[]) => number): PlannedFactor {
  const scope = bits.filter((slot) => !known.has(slot));
  const cell = (_: unknown, index: number): number => {
    const [own, ...inputs] = bits.map((slot) => known.get(slot) ?? (index >> scope.indexOf(slot)) & 1);
    return own === 1 ? high(inputs) : 1 - high(inputs);
  };
  return { scope, build: () => Float64Array.from({ length: 2 ** scope.length }, cell) };
}
