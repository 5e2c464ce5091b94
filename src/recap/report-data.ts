import type { Agent } from '../network/agent.js';
import type { Simulation } from '../population/simulate.js';
import type { Trace } from '../population/trace.js';
import type { Recap } from './scorecard.js';

/** What a report shows. The study gathers it, and the renderer draws it. */
export interface ReportData {
  title: string;
  simulation: Simulation;
  /** The same scenario broken down by each attribute. */
  breakdowns: Simulation[];
  agent: Agent;
  trace: Trace;
  recap: Recap;
}
