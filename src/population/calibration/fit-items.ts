import { groupBy, lookUp, range } from '../../core/collections.js';
import type { OnProgress } from '../../core/progress.js';
import { mean } from '../../core/statistics.js';
import type { Agent } from '../../network/agent.js';
import { type FittedItem, itemAdjustment } from './item-adjustment.js';
import { inputChooser } from './item-inputs.js';
import { type Adjustment, type Item, plainAnswer } from './items.js';
import { fitOutlooks, type Observation, type OutlookFit } from './outlook-model.js';
import { standardised } from './outlook-priors.js';

export interface ItemFit {
  outlooks: number;
  /** What one of the people gains from the items with these ids. */
  adjustment(person: string, ids: ReadonlySet<string>): Adjustment & { baselines: Map<string, number> };
}

/** An outlook whose weights are smaller than this has faded. */
const FADED = 0.1;

/** Fits every item at once, with outlooks shared among them. Everyone in `agents` gains, whether they answered or not. */
export function fitItems(
  agents: readonly Agent[],
  items: readonly Item[],
  traitsOf: (person: string) => ReadonlyMap<string, number>,
  onProgress?: OnProgress,
): ItemFit {
  const places = new Map(agents.map(({ id }, place) => [id, place]));
  const inputs = items.map(inputChooser(agents));
  const observations = items.flatMap(({ measures, label, responses }, question) => {
    onProgress?.({ task: 'Relating questions to beliefs', done: question + 1, total: items.length });
    // A scenario's answers about an existing concept are the business of the link weights.
    return responses
      .filter(({ operations }) => measures === undefined || operations.length === 0)
      .map(({ person, share, operations }): Observation => {
        const place = lookUp(places, person);
        const agent = withoutEndorsing(agents[place], label);
        return {
          person: place,
          question,
          share,
          inputs: inputs[question].map((input) => input.valueFor(agent, operations)),
        };
      });
  });
  const priors = items.map(({ measures, responses }, question) => ({
    weights: inputs[question].map(({ prior }) => prior),
    // New parents would flatten the effects that the link weights were just fitted to give.
    takesOutlooks: measures === undefined || responses.every(({ operations }) => operations.length === 0),
  }));
  const fit = fitOutlooks(standardised(agents.map(({ id }) => traitsOf(id))), priors, observations);
  const axes = livingAxes(fit);
  const fitted = items.map((item, question) => ({
    item: {
      ...item,
      inputs: inputs[question],
      weights: fit.weights[question],
      loadings: axes.map((axis) => fit.loadings[question][axis]),
    } satisfies FittedItem,
    responses: groupBy(item.responses, ({ person }) => person),
  }));
  return {
    outlooks: axes.length,
    adjustment(person, ids) {
      const place = lookUp(places, person);
      return itemAdjustment(
        agents[place],
        axes.map((axis) => fit.outlooks[place][axis]),
        fitted.flatMap(({ item, responses }) =>
          ids.has(item.id) ? { item, answer: plainAnswer(responses.get(person)) } : [],
        ),
      );
    },
  };
}

/** A vote must not be explained by the links that the same vote put in the graph. */
function withoutEndorsing(agent: Agent, statement: string): Agent {
  if (!agent.links.some(({ origin }) => origin === 'endorsed')) return agent;
  const links = agent.links.filter(
    ({ evidence }) => evidence.length === 0 || !evidence.every(({ quote }) => statement.includes(quote)),
  );
  return links.length === agent.links.length ? agent : { ...agent, links };
}

/** Strongest first. */
function livingAxes({ loadings }: OutlookFit): number[] {
  return range(loadings[0]?.length ?? 0)
    .map((axis) => ({ axis, size: Math.sqrt(mean(loadings.map((row) => row[axis].mean ** 2))) }))
    .filter(({ size }) => size > FADED)
    .sort((a, b) => b.size - a.size)
    .map(({ axis }) => axis);
}
