import { probabilityOfHigh } from '../../network/causal-model.js';
import type { Node } from './unfold.js';

/**
 * One feedback loop in one world. Members start at 1/2, or at their forced value, and update together with their
 * noise held fixed, until a state repeats.
 */
export class LoopDynamics {
  /** After `run`: the round at which the repeating part begins, and its length. A settled loop has period 1. */
  private start = 0;
  period = 1;
  private readonly history: Uint8Array;
  private readonly hashes: Int32Array;
  private readonly thresholds: Float64Array;
  private readonly inputs: number[][];

  /** A run that has not repeated within `rounds` is cut off, and its second half is taken as the cycle. */
  constructor(
    readonly members: Node[],
    private readonly rounds: number,
  ) {
    this.history = new Uint8Array(rounds * members.length);
    this.hashes = new Int32Array(rounds);
    this.thresholds = new Float64Array(members.length);
    this.inputs = members.map((node) => node.parents.map(() => 0.5));
  }

  /** `noise` is indexed by variable, `values` by slot. The parents outside the loop must be filled in. */
  run(noise: Float64Array, values: Float64Array): void {
    const { members, history, hashes } = this;
    const size = members.length;
    for (let index = 0; index < size; index++) {
      const { mechanism, variable, slot } = members[index];
      const u = noise[variable];
      this.thresholds[index] = mechanism.type === 'logistic' ? Math.log(u / (1 - u)) : u;
      values[slot] = mechanism.type === 'table' ? Number(u < mechanism.rows[0][1]) : 0.5;
    }
    for (let round = 0; round < this.rounds; round++) {
      let hash = 0;
      for (let index = 0; index < size; index++) {
        const state = this.nextState(index, values);
        history[round * size + index] = state;
        hash = (Math.imul(hash, 31) + state) | 0;
      }
      hashes[round] = hash;
      for (let earlier = round - 1; earlier >= 0; earlier--) {
        if (hashes[earlier] === hash && this.sameState(earlier, round)) {
          this.start = earlier;
          this.period = round - earlier;
          return;
        }
      }
      for (let index = 0; index < size; index++) values[members[index].slot] = history[round * size + index];
    }
    this.start = this.rounds >> 1;
    this.period = this.rounds - this.start;
  }

  /** Writes the state at a late time. Twin worlds are read at the same time, so equal worlds agree. */
  writeState(time: number, values: Float64Array): void {
    const { members, start, period } = this;
    const round = start + ((((time - start) % period) + period) % period);
    for (let index = 0; index < members.length; index++) {
      values[members[index].slot] = this.history[round * members.length + index];
    }
  }

  private nextState(index: number, values: Float64Array): number {
    const { mechanism, parents, slot } = this.members[index];
    if (mechanism.type === 'table') return values[slot];
    if (mechanism.type === 'logistic') {
      // Comparing log odds saves an exponential in the innermost loop.
      const { weights } = mechanism;
      let logit = mechanism.bias;
      for (let parent = 0; parent < parents.length; parent++)
        logit += weights[parent] * (values[parents[parent]] - 0.5);
      return this.thresholds[index] < logit ? 1 : 0;
    }
    const inputs = this.inputs[index];
    for (let parent = 0; parent < parents.length; parent++) inputs[parent] = values[parents[parent]];
    return this.thresholds[index] < probabilityOfHigh(mechanism, inputs) ? 1 : 0;
  }

  private sameState(first: number, second: number): boolean {
    const size = this.members.length;
    for (let index = 0; index < size; index++) {
      if (this.history[first * size + index] !== this.history[second * size + index]) return false;
    }
    return true;
  }
}
