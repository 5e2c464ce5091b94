/** A table over slots. The first slot in the scope varies fastest. */
export interface Factor {
  scope: number[];
  values: Float64Array;
}

/** A factor that has not been allocated yet, so that a plan can be judged first. */
export interface PlannedFactor {
  scope: number[];
  build(): Float64Array;
  /** For a loop: the same table, counting only the cases that settle. Undefined if they all do. Call after `build`. */
  settled?(): Float64Array | undefined;
}

const INNER_CELLS = 256;

export function cellsOf(scope: readonly number[], sizes: readonly number[]): number {
  let cells = 1;
  for (const slot of scope) cells *= sizes[slot];
  return cells;
}

/**
 * Walks a table over `scope` beside a table over `part`. The matching cell of the second is the sum of an entry of
 * `inner`, for the fast slots, and one of `outer`, so neither map is anywhere near as large as the table.
 */
export function mapCells(
  scope: readonly number[],
  part: readonly number[],
  sizes: readonly number[],
): { inner: number[]; outer: number[] } {
  const [inner, outer] = [[0], [0]];
  for (const slot of scope) {
    let stride = 0;
    for (let index = 0, running = 1; index < part.length; running *= sizes[part[index++]]) {
      if (part[index] === slot) stride = running;
    }
    const map = inner.length < INNER_CELLS ? inner : outer;
    for (let cell = 0, added = map.length * (sizes[slot] - 1); cell < added; cell++) map.push(map[cell] + stride);
  }
  return { inner, outer };
}

/** Moves `values` on to the next combination of the slots' states, the first slot fastest. */
export function advance(values: Float64Array, slots: readonly number[], sizes: readonly number[]): void {
  for (const slot of slots) {
    if (++values[slot] < sizes[slot]) return;
    values[slot] = 0;
  }
}
