import { lookUp } from '../core/collections.js';
import type { Variable } from '../network/causal-model.js';

/** One cycle, along the arrows and ending where it starts, if there is any. It keeps its own stack: chains can be long. */
export function findCycle(variables: readonly Pick<Variable, 'id' | 'parents'>[]): string[] | undefined {
  const parentsOf = new Map(variables.map(({ id, parents }) => [id, parents]));
  const visits = new Map<string, 'open' | 'closed'>();
  for (const { id } of variables) {
    const path = visits.has(id) ? [] : [{ id, next: 0 }];
    while (path.length > 0) {
      const step = path[path.length - 1];
      const parent = lookUp(parentsOf, step.id).at(step.next++);
      visits.set(step.id, parent === undefined ? 'closed' : 'open');
      if (parent === undefined) path.pop();
      else if (!visits.has(parent)) path.push({ id: parent, next: 0 });
      else if (visits.get(parent) === 'open') {
        const ids = path.map((visited) => visited.id);
        return [parent, ...ids.slice(ids.indexOf(parent)).reverse()];
      }
    }
  }
  return undefined;
}
