export { InputError, RunError } from './core/errors.js';
export type { Agent, AgentInput, Concept, Evidence, Link, Origin } from './network/agent.js';
