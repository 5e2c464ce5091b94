export { InputError, RunError } from './core/errors.js';
export type { Reader } from './elicit/reading.js';
export type { Agent, AgentInput, Concept, Evidence, Link, Origin } from './network/agent.js';

/** The offline reader. Its dictionary is loaded only when this is called. */
export async function loadRulesReader(): Promise<import('./elicit/reading.js').Reader> {
  return (await import('./elicit/rules/rules-reader.js')).createRulesReader();
}
export * from './adapters/api/answers.js';
export { type BuildOptions, build, interview, previewBuild } from './adapters/api/build.js';
export { type Demo, type DemoOptions, demo } from './adapters/api/demo.js';
export * from './adapters/api/dialogue.js';
export { answerQueryFile, exportTo, loadNetwork, loadScenario, readText } from './adapters/api/files.js';
export * from './adapters/api/motifs.js';
export * from './adapters/api/populations.js';
export * from './adapters/api/probes.js';
export * from './adapters/api/recap.js';
export * from './adapters/api/records.js';
export { fragility, type Report, report, simulate, sweep } from './adapters/api/runs.js';
export * from './adapters/api/tables.js';
export * from './adapters/api/workbench.js';
export { loadEmbedder } from './adapters/embeddings/load-embedder.js';
export { writeOutput } from './adapters/files/file-system.js';
export { openStudy } from './adapters/open-study.js';
export { VERSION } from './adapters/version.js';
export type { OnProgress } from './core/progress.js';
export { proposeMerges } from './elicit/merging/propose-merges.js';
export type { ReadingPlan } from './elicit/model/plan-reading.js';
export { csvLine } from './formats/csv-line.js';
export { type CausalEffect, causalEffect, type EffectQuery } from './inference/causal-effect.js';
export { type Answer, marginals, type Query, query } from './inference/query.js';
export type { TraceLink, TracePath } from './inference/trace/trace-agent.js';
export type { CausalModel } from './network/causal-model.js';
export type { Operation, ScenarioInput } from './network/scenario.js';
export type { Fragility } from './population/fragility.js';
export type { PersonResult } from './population/movement.js';
export { type Population, populationOf } from './population/population.js';
export type { RunOptions } from './population/prepare-run.js';
export { resolveAgent as getAgent } from './population/resolve-names.js';
export type { GroupResult, SimulateOptions, Simulation } from './population/simulate.js';
export type { Sweep } from './population/sweep.js';
export { type Trace, trace } from './population/trace.js';
export type { Recap } from './recap/scorecard.js';
export type { BuildResult } from './study/build/build.js';
export { editLink, type LinkRuling, listEdits, undoEdit } from './study/edit-links.js';
export { listMerges, type MergeList, mergeConcepts, undoMerge } from './study/edit-merges.js';
export { agentNetwork, EXPORT_FORMATS, type ExportFormat } from './study/export.js';
export { listScenarios, saveScenario } from './study/scenarios.js';
export type { Study } from './study/study.js';
