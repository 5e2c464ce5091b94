import { completion } from './mock-endpoint.js';

/** A mock model's reading of a request with no topic: one link for each sentence like "Tolls reduce traffic." */
export function readsSentences({ user }) {
  const links = [...user.matchAll(/(\w+) (reduce|raise) (\w+)\./g)].map(([quote, cause, verb, effect]) => ({
    quote,
    cause: cause.toLowerCase(),
    sign: verb === 'raise' ? 'increases' : 'decreases',
    effect,
    strength: 'moderate',
    effectKind: 'outcome',
    effectIs: 'neutral',
  }));
  return completion({ links });
}

export const SAID = 'person,text\nann,Tolls reduce traffic.\nbob,Tolls raise prices.\ncyd,Buses reduce smog.\n';
export const modelFlags = ({ baseUrl }) => ['--model', 'mock', '--base-url', baseUrl, '--matcher', 'words'];
