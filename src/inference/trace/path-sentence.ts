import type { Route } from './top-paths.js';

/** "More crime means less safety, which means less support for cameras." */
export function pathSentence({ seed, steps }: Route, label: (concept: number) => string): string {
  let rising = seed.change > 0;
  const amount = (concept: number): string => `${rising ? 'more' : 'less'} ${label(concept)}`;
  const opening = seed.through
    ? `the changed link from ${label(seed.through.from)} means ${amount(seed.concept)}`
    : steps.length === 0
      ? `${label(seed.concept)} is itself made ${rising ? 'higher' : 'lower'}`
      : amount(seed.concept);
  const rest = steps.map((step, index) => {
    if (step.multiplier < 0) rising = !rising;
    const verb = step.against ? 'is a sign (against the arrow) of' : 'means';
    return `${index === 0 && !seed.through ? '' : ', which'} ${verb} ${amount(step.to)}`;
  });
  return `${opening[0].toUpperCase()}${opening.slice(1)}${rest.join('')}.`;
}
