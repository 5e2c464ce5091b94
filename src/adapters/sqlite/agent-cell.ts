import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** An agent's JSON as the database holds it: as text, or deflated. */
export type AgentCell = string | Uint8Array;

/** Below this, deflating saves too little to pay for its time. */
const SMALLEST_DEFLATED = 2000;

/**
 * Generated agents come by the million, and deflate to a fifth. One that quotes anyone stays text, so that a search of the
 * file's bytes can confirm that a withdrawn person's words are gone.
 */
export function agentCell(json: string): AgentCell {
  if (json.length < SMALLEST_DEFLATED || json.includes('"quote":')) return json;
  return deflateRawSync(json, { level: 1, chunkSize: 2048 });
}

export function agentJson(cell: AgentCell): string {
  return typeof cell === 'string' ? cell : inflateRawSync(cell).toString();
}
