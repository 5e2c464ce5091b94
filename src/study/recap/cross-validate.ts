import { groupBy } from '../../core/collections.js';
import type { OnProgress } from '../../core/progress.js';
import { anchorStances } from '../../inference/anchor-stances.js';
import type { Agent } from '../../network/agent.js';
import { isFittedConcept } from '../../population/calibration/items.js';
import { fitAndPredict } from '../answers/ask.js';
import { uncalibratedAgents } from '../answers/calibrate.js';
import type { Prediction } from '../answers/predict.js';
import { answerKey, type HumanAnswer, type Question } from '../answers/stored-answers.js';
import { fitContext } from '../answers/study-questions.js';
import { agentBefore } from '../overlays.js';
import type { Study } from '../study.js';

export interface Design {
  /** The answers that the study is calibrated on. */
  stored: HumanAnswer[];
  /** People whose scored answers are among those. */
  leaked: Set<string>;
  foldOf: Map<string, number>;
  /** Whose graph stands in for each person's, as a baseline. */
  donorOf: Map<string, string>;
}

export interface Predicted {
  /** By `answerKey`, on a scale from 0 to 1. */
  own: Map<string, Prediction>;
  donors: Map<string, Prediction>;
  /** People whose agents came with a fit made elsewhere. */
  prefitted: number;
}

/** Predicts every question from agents that were fitted without the answers of its person's fold. */
export function predictHeldOut(
  study: Study,
  asked: readonly Question[],
  design: Design,
  onProgress?: OnProgress,
): Predicted {
  const { stored, leaked, foldOf, donorOf } = design;
  const involved = new Set(asked.flatMap(({ person }) => [person, donorOf.get(person) ?? person]));
  const bases =
    stored.length > 0
      ? uncalibratedAgents(study)
      : [...involved].flatMap((id) => agentBefore(study.store, id, 'fitted') ?? []);
  const agents = bases.map(withoutFit);
  const context = fitContext(study);
  const predicted: Predicted = {
    own: new Map(),
    donors: new Map(),
    prefitted: agents.filter((agent, at) => agent !== bases[at]).length,
  };

  const folds = [...groupBy(asked, ({ person }) => (leaked.size > 0 ? foldOf.get(person) : 0)).values()];
  for (const [done, rows] of folds.entries()) {
    const hidden = new Set(rows.map(({ person }) => person).filter((person) => leaked.has(person)));
    // A vote also reaches its voter's graph, as the links of the statement that they agreed with.
    const voters = new Set(
      stored.flatMap(({ person, consultation }) => (consultation !== undefined && hidden.has(person) ? person : [])),
    );
    const own = rows.map((row) => ({ ...row, min: 0, max: 1 }));
    const lent = own.filter(({ person }) => donorOf.has(person));
    const predictions = fitAndPredict(
      agents.map((agent) => (voters.has(agent.id) ? withoutVotes(agent) : agent)),
      stored.filter(({ person }) => !hidden.has(person)),
      [...own, ...lent.map((row) => ({ ...row, person: donorOf.get(row.person) ?? row.person }))],
      { ...context, traitsOf: (person) => (voters.has(person) ? new Map() : context.traitsOf(person)) },
    );
    for (const [at, row] of own.entries()) predicted.own.set(answerKey(row), predictions[at]);
    for (const [at, row] of lent.entries()) predicted.donors.set(answerKey(row), predictions[own.length + at]);
    onProgress?.({ task: 'Predicting held-out answers', done: done + 1, total: folds.length });
  }
  return predicted;
}

/** An agent file may carry a fit to unknown answers, perhaps the very ones to be scored. */
function withoutFit(agent: Agent): Agent {
  const added = new Set(agent.concepts.filter(isFittedConcept).map(({ id }) => id));
  const links = agent.links.filter(({ from, to, origin }) => origin !== 'fitted' && !added.has(from) && !added.has(to));
  if (added.size === 0 && links.length === agent.links.length) return agent;
  const concepts = agent.concepts.filter(({ id }) => !added.has(id)).map((concept) => ({ ...concept, bias: 0 }));
  return anchorStances({ ...agent, concepts, links });
}

function withoutVotes(agent: Agent): Agent {
  if (agent.links.some(({ origin }) => origin !== 'endorsed' && origin !== 'assumed'))
    return anchorStances({ ...agent, links: agent.links.filter(({ origin }) => origin !== 'endorsed') });
  return { ...agent, concepts: [], links: [], stances: [], assume: {}, motifs: [] };
}
