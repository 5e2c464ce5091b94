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

export function cellsOf(scope: readonly number[], sizes: readonly number[]): number {
  let cells = 1;
  for (const slot of scope) cells *= sizes[slot];
  return cells;
}

/** Fills `map` with, for each cell of a table over `scope`, the matching cell of a table over `part`. */
export function mapCells(
  scope: readonly number[],
  part: readonly number[],
  sizes: readonly number[],
  map: Int32Array,
): void {
  map[0] = 0;
  let filled = 1;
  for (const slot of scope) {
    let stride = 0;
    for (let index = 0, running = 1; index < part.length; running *= sizes[part[index++]]) {
      if (part[index] === slot) stride = running;
    }
    const end = filled * sizes[slot];
    for (let cell = filled; cell < end; cell++) map[cell] = map[cell - filled] + stride;
    filled = end;
  }
}

/** Moves `values` on to the next combination of the slots' states, the first slot fastest. */
export function advance(values: Float64Array, slots: readonly number[], sizes: readonly number[]): void {
  for (const slot of slots) {
    if (++values[slot] < sizes[slot]) return;
    values[slot] = 0;
  }
}
