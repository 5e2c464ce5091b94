import { PackedPerson, packAgent } from '../inference/packed.js';
import type { Agent } from '../network/agent.js';

/** Agents by where they came from. `interviewed` is anyone who is a source person themselves. */
export interface Makeup {
  interviewed: number;
  resampled: number;
  synthetic: number;
}

export const PROVENANCES = ['interviewed', 'resampled', 'synthetic'] as const;
export const SYNTHETIC = PROVENANCES.indexOf('synthetic');

/** Grown agents who stand for no person all count as one source, so that more of them never narrow an interval. */
export const NOBODY = '\u0000';

/** The word of the packed header that inference leaves free. */
const PROVENANCE_WORD = 7;

export function sourceOf({ id, derived }: Pick<Agent, 'id' | 'derived'>): string {
  return derived ? (derived.from ?? NOBODY) : id;
}

/** `packAgent`, marked with where the agent came from. */
export function packPerson(agent: Agent): Uint8Array {
  if (!agent.derived) return packAgent(agent);
  const packed = packAgent({ ...agent, derived: { ...agent.derived, from: sourceOf(agent) } });
  new Int32Array(packed.buffer, packed.byteOffset)[PROVENANCE_WORD] = PROVENANCES.indexOf(agent.derived.kind);
  return packed;
}

/** For each packed person: their place in `PROVENANCES`, and their source person's key. */
export interface Provenances {
  kinds: Uint8Array;
  sources: Int32Array;
}

export function readProvenances(packed: Uint8Array): Provenances {
  const person = new PackedPerson(packed);
  const words = new Int32Array(packed.buffer, packed.byteOffset, packed.length / 4);
  const places = person.places();
  const found = { kinds: new Uint8Array(places.length), sources: new Int32Array(places.length) };
  for (let index = 0; index < places.length; index++) {
    person.moveTo(places[index]);
    found.kinds[index] = words[2 * places[index] + PROVENANCE_WORD];
    found.sources[index] = person.sourceKey;
  }
  return found;
}
