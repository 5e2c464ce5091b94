export { InputError, RunError } from './core/errors.js';
export type { Reader } from './elicit/reading.js';
export type { Agent, AgentInput, Concept, Evidence, Link, Origin } from './network/agent.js';

/** The offline reader. Its dictionary is loaded only when this is called. */
export async function loadRulesReader(): Promise<import('./elicit/reading.js').Reader> {
  return (await import('./elicit/rules/rules-reader.js')).createRulesReader();
}
export { loadEmbedder } from './adapters/embeddings/load-embedder.js';
export { proposeMerges } from './elicit/merging/propose-merges.js';
