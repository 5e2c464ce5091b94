import type { Operation, Overview } from '../../index.js';
import type { Route } from './route.js';

export interface ViewProps {
  study: Overview;
  route: Route;
}

export interface Run {
  scenario: { operations: Operation[] };
  outcome?: string;
  ownOnly?: boolean;
}

/** The scenario in the address, as a task's input. */
export function runOf({ study, route }: ViewProps): Run {
  const { operations = [], outcome = study.outcome ?? undefined, ownOnly } = route;
  return { scenario: { operations }, outcome, ownOnly };
}

export function labelIn({ concepts }: { concepts: { id: string; label?: string }[] }, id: string): string {
  return concepts.find((concept) => concept.id === id)?.label ?? id;
}

/** In a larger study, the slowest analyses wait to be asked for. */
export function isLarge({ people }: Overview): boolean {
  return people > 200;
}
