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
  const map = new Int32Array(steps.reduce((most, step) => Math.max(most, cellsOf(step.scope, sizes)), 1));
  const waiting: Factor[][] = [...steps, undefined].map(() => []);
  for (const factor of factors) waiting[firstStep(factor.scope)].push(factor);

  const marginals = new Map<number, number[]>();
  let logMass = waiting[steps.length].reduce((total, constant) => total + Math.log(constant.values[0]), 0);
  const buckets: Bucket[] = [];
  for (const [index, { slot, scope }] of steps.entries()) {
    const table = new Float64Array(cellsOf(scope, sizes)).fill(1);
    for (const factor of waiting[index]) {
      mapCells(scope, factor.scope, sizes, map);
      multiplyMapped(table, factor.values, map);
    }
    const message = { scope: scope.slice(1), values: sumFirst(table, sizes[slot]) };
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
    const states = sizes[bucket.scope[0]];
    if (bucket.parent < steps.length) absorb(bucket, buckets[bucket.parent], sizes, map);
    const marginal = new Array<number>(states).fill(0);
    for (let cell = 0; cell < bucket.table.length; ) {
      for (let state = 0; state < states; state++) marginal[state] += bucket.table[cell++];
    }
    const total = marginal.reduce((sum, value) => sum + value, 0);
    marginals.set(
      bucket.scope[0],
      marginal.map((value) => value / total),
    );
  }
  return { logMass, marginals };
}

/** Rescales a bucket's table to agree with its parent's on the slots that they share. */
function absorb({ table, message, scope }: Bucket, parent: Bucket, sizes: number[], map: Int32Array): void {
  const shared = new Float64Array(message.values.length);
  const source = parent.table;
  mapCells(parent.scope, message.scope, sizes, map);
  for (let cell = 0; cell < source.length; cell++) shared[map[cell]] += source[cell];
  normalise(shared);
  const states = sizes[scope[0]];
  for (let row = 0, cell = 0; row < shared.length; row++) {
    const ratio = message.values[row] === 0 ? 0 : shared[row] / message.values[row];
    for (let state = 0; state < states; state++) table[cell++] *= ratio;
  }
}

function multiplyMapped(table: Float64Array, values: Float64Array, map: Int32Array): void {
  for (let cell = 0; cell < table.length; cell++) table[cell] *= values[map[cell]];
}

function sumFirst(table: Float64Array, states: number): Float64Array {
  const sums = new Float64Array(table.length / states);
  for (let row = 0, cell = 0; row < sums.length; row++) {
    let sum = 0;
    for (let state = 0; state < states; state++) sum += table[cell++];
    sums[row] = sum;
  }
  return sums;
}

function normalise(values: Float64Array): number {
  let total = 0;
  for (let cell = 0; cell < values.length; cell++) total += values[cell];
  for (let cell = 0; cell < values.length; cell++) values[cell] /= total;
  return total;
}
