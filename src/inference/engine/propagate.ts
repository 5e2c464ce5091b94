import type { Step } from './elimination-plan.js';
import { cellsOf, type Factor, mapCells } from './factor.js';

export interface Propagation {
  /** The log of the sum of the factors' product: minus infinity when the evidence is impossible. */
  logMass: number;
  marginals: Map<number, number[]>;
}

interface Bucket {
  scope: number[];
  table: Float64Array;
  message: Factor;
  parent: number;
}

/**
 * Bucket-tree elimination (Kask, Dechter, Larrosa and Dechter 2005). The pass towards the last step gives the mass
 * and that step's marginal; the pass back, made only where a wanted slot needs it, gives the others.
 */
export function propagate(factors: Factor[], steps: Step[], sizes: number[], wanted: number[]): Propagation {
  const stepOf = new Int32Array(sizes.length);
  for (const [index, step] of steps.entries()) stepOf[step.slot] = index;
  const firstStep = (scope: number[]): number =>
    scope.reduce((first, slot) => Math.min(first, stepOf[slot]), steps.length);
  const allocate = arena(
    steps.reduce((cells, { slot, scope }) => cells + cellsOf(scope, sizes) * (1 + 2 / sizes[slot]), 0),
  );
  const waiting: Factor[][] = [...steps, undefined].map(() => []);
  for (const factor of factors) waiting[firstStep(factor.scope)].push(factor);

  const marginals = new Map<number, number[]>();
  let logMass = waiting[steps.length].reduce((total, constant) => total + Math.log(constant.values[0]), 0);
  const buckets: Bucket[] = [];
  for (const [index, { slot, scope }] of steps.entries()) {
    const table = allocate(cellsOf(scope, sizes)).fill(1);
    for (const factor of waiting[index]) multiply(table, factor.values, mapCells(scope, factor.scope, sizes));
    const message = { scope: scope.slice(1), values: allocate(table.length / sizes[slot]) };
    sumFirst(table, message.values);
    // Rescaling each message keeps long chains of evidence from underflowing.
    logMass += Math.log(normalise(message.values));
    if (logMass === -Infinity) break;
    const parent = firstStep(message.scope);
    waiting[parent].push(message);
    buckets.push({ scope, table, message, parent });
  }
  if (logMass === -Infinity) return { logMass, marginals };

  const needed = new Uint8Array(steps.length);
  for (const slot of wanted) {
    for (let index = stepOf[slot]; index < steps.length && !needed[index]; index = buckets[index].parent)
      needed[index] = 1;
  }
  for (let index = steps.length - 1; index >= 0; index--) {
    if (!needed[index]) continue;
    const bucket = buckets[index];
    if (bucket.parent < steps.length)
      absorb(bucket, buckets[bucket.parent], sizes, allocate(bucket.message.values.length));
    marginals.set(bucket.scope[0], firstMarginal(bucket.table, sizes[bucket.scope[0]]));
  }
  return { logMass, marginals };
}

/** Tables up to this many cells in all reuse one buffer, since mapping fresh memory costs more than filling it. */
const KEPT_CELLS = 2 ** 22;
let kept = new Float64Array(0);

/** Hands out tables, not zeroed, that last until the next propagation. */
function arena(total: number): (cells: number) => Float64Array {
  const buffer = total <= kept.length ? kept : new Float64Array(Math.ceil(total) + 1);
  if (buffer.length <= KEPT_CELLS) kept = buffer;
  let used = 0;
  return (cells) => {
    used += cells;
    return buffer.subarray(used - cells, used);
  };
}

/** Rescales a bucket's table to agree with its parent's on the slots that they share. */
function absorb({ table, message }: Bucket, parent: Bucket, sizes: number[], shared: Float64Array): void {
  const source = parent.table;
  const { inner, outer } = mapCells(parent.scope, message.scope, sizes);
  shared.fill(0);
  for (let block = 0, cell = 0; block < outer.length; block++) {
    const base = outer[block];
    for (let index = 0; index < inner.length; index++) shared[base + inner[index]] += source[cell++];
  }
  normalise(shared);
  const sent = message.values;
  const states = (table.length / shared.length) | 0;
  for (let row = 0, cell = 0; row < shared.length; row++) {
    const ratio = sent[row] === 0 ? 0 : shared[row] / sent[row];
    for (let state = 0; state < states; state++) table[cell++] *= ratio;
  }
}

function multiply(table: Float64Array, values: Float64Array, { inner, outer }: ReturnType<typeof mapCells>): void {
  for (let block = 0, cell = 0; block < outer.length; block++) {
    const base = outer[block];
    for (let index = 0; index < inner.length; index++) table[cell++] *= values[base + inner[index]];
  }
}

function sumFirst(table: Float64Array, sums: Float64Array): void {
  const states = (table.length / sums.length) | 0;
  for (let row = 0, cell = 0; row < sums.length; row++) {
    let sum = 0;
    for (let state = 0; state < states; state++) sum += table[cell++];
    sums[row] = sum;
  }
}

function firstMarginal(table: Float64Array, states: number): number[] {
  const sums = Array.from({ length: states }, (_, state) => {
    let sum = 0;
    for (let cell = state; cell < table.length; cell += states) sum += table[cell];
    return sum;
  });
  const total = sums.reduce((all, sum) => all + sum, 0);
  return sums.map((sum) => sum / total);
}

function normalise(values: Float64Array): number {
  let total = 0;
  for (let cell = 0; cell < values.length; cell++) total += values[cell];
  const scale = 1 / total;
  for (let cell = 0; cell < values.length; cell++) values[cell] *= scale;
  return total;
}
