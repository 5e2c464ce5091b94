import { lookUp } from '../../core/collections.js';
import type { OnProgress } from '../../core/progress.js';
import { type Agent, linkKey } from '../../network/agent.js';
import { withBaselines } from '../../population/calibration/beliefs.js';
import { fitItems } from '../../population/calibration/fit-items.js';
import { fitLinkWeights } from '../../population/calibration/fit-link-weights.js';
import { type Item, plainAnswer } from '../../population/calibration/items.js';
import { type Overlay, withOverlay } from '../overlays.js';
import { itemsOf } from './items-of.js';
import type { HumanAnswer } from './stored-answers.js';
import type { FitContext } from './study-questions.js';

export interface Fit {
  /** The most answered first. */
  items: Item[];
  outlooks: number;
  /** Answers under a scenario that fitted link weights, and those that no link of the person's could account for. */
  linkAnswers: { used: number; unexplained: number };
  /** The `fitted` overlay of one of the agents, with every item or only those with these ids. */
  overlay(person: string, ids?: ReadonlySet<string>): Overlay;
}

/** Fits agents to answers, in memory. Every answer must be from one of them. Their order does not matter. */
export function fitAnswers(
  agents: readonly Agent[],
  answers: readonly HumanAnswer[],
  { read, traitsOf }: FitContext,
  onProgress?: OnProgress,
): Fit {
  const items = itemsOf(agents, answers, read);
  const bases = new Map(agents.map((agent) => [agent.id, agent]));
  const { reweighted, ...linkAnswers } = fitLinkWeights(bases, items);
  const weighted = new Map(
    agents.map((agent) => [agent.id, linkAnswers.used > 0 ? withBaselines(reweighted(agent), new Map()) : agent]),
  );
  // Answers under scenarios alone say nothing of where a concept's baseline lies.
  const levelled = items.filter(
    ({ measures, responses }) => measures === undefined || plainAnswer(responses) !== undefined,
  );
  const fit = fitItems([...weighted.values()], levelled, traitsOf, onProgress);
  const everything = new Set(items.map(({ id }) => id));
  // The biases of concepts that people already hold depend on one another, so they are always solved together.
  const measuring = items.flatMap(({ id, measures }) => (measures === undefined ? [] : id));
  return {
    items,
    outlooks: fit.outlooks,
    linkAnswers,
    overlay(person, ids = everything) {
      const { baselines, ...added } = fit.adjustment(person, new Set([...ids, ...measuring]));
      const agent = lookUp(weighted, person);
      // An agent exported from a calibrated study brings that fit's links, which this one replaces.
      const targets = new Set([...baselines.keys(), ...added.concepts.map(({ id }) => id)]);
      const stale = agent.links.flatMap((link) =>
        link.origin === 'fitted' && targets.has(link.to) ? { ...link, weight: 0, spread: 0 } : [],
      );
      const extended = withOverlay(agent, { concepts: added.concepts, links: [...stale, ...added.links] });
      return difference(lookUp(bases, person), baselines.size > 0 ? withBaselines(extended, baselines) : extended);
    },
  };
}

function difference(base: Agent, fitted: Agent): Overlay {
  const biases = new Map(base.concepts.map(({ id, bias }) => [id, bias]));
  const weights = new Map(base.links.map((link) => [linkKey(link), link.weight]));
  return {
    concepts: fitted.concepts.filter(({ id, bias }) => biases.get(id) !== bias),
    links: fitted.links.filter((link) => weights.get(linkKey(link)) !== link.weight),
  };
}
