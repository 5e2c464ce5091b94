/** The parents' states in one row of a table, the last parent varying fastest. */
export function rowStates<State>(parentStates: readonly (readonly State[])[], row: number): State[] {
  const given: State[] = [];
  let rest = row;
  for (let parent = parentStates.length - 1; parent >= 0; parent--) {
    const states = parentStates[parent];
    given.push(states[rest % states.length]);
    rest = Math.floor(rest / states.length);
  }
  return given.reverse();
}

export function rowCount(parentStates: readonly (readonly unknown[])[]): number {
  return parentStates.reduce((count, states) => count * states.length, 1);
}
