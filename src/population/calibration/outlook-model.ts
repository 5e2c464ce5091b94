import { range } from '../../core/collections.js';
import { keyOf, normalAt } from '../../core/random.js';
import { clamp, sigmoid, sum } from '../../core/statistics.js';
import { damping, type Estimate, productVariance } from './estimate.js';
import { commonPrior, pooledPriors, type WeightPrior } from './learn-priors.js';
import { outlookPriors } from './outlook-priors.js';

/** One answer. `inputs` line up with its question's priors: a constant, and what the person's graph believes. */
export interface Observation {
  person: number;
  question: number;
  /** On [0, 1]. */
  share: number;
  inputs: Estimate[];
}

export interface QuestionPrior {
  /** For each input's weight. */
  weights: WeightPrior[];
  takesOutlooks: boolean;
}

export interface OutlookFit {
  /** For each question: its inputs' weights, and its weight on each outlook. */
  weights: Estimate[][];
  loadings: Estimate[][];
  /** For each person, each outlook. */
  outlooks: Estimate[][];
}

const MAX_OUTLOOKS = 5;
const ROUNDS = 60;
/** Priors are learnt only once the outlooks have had time to form. */
const WARM_UP = 15;
const STANDARD: Estimate = { mean: 0, variance: 1 };

interface Cell extends Observation {
  /** The log odds under the current estimates. */
  logOdds: Estimate;
  /** How many yes-or-no answers this one is worth. */
  worth: number;
}

/**
 * Fits `log odds = weights . inputs + loadings . outlooks` by mean-field variational Bayes, one number at a time.
 * Each outlook's loadings share a learnt prior, so an outlook that the answers do not need fades to nothing.
 * `traits` has a row for each person.
 */
export function fitOutlooks(traits: number[][], priors: QuestionPrior[], observations: Observation[]): OutlookFit {
  const people = traits.length;
  const axes = range(priors.filter(({ takesOutlooks }) => takesOutlooks).length > 1 ? MAX_OUTLOOKS : 0);
  const start = (question: number, axis: number): Estimate =>
    priors[question].takesOutlooks
      ? { mean: 0.5 * normalAt(keyOf(axis, 'loading'), question), variance: 0.01 }
      : { mean: 0, variance: 0 };
  const fit: OutlookFit = {
    weights: priors.map(({ weights }) => weights.map(({ mean }) => ({ mean, variance: 0.01 }))),
    loadings: priors.map((_, question) => axes.map((axis) => start(question, axis))),
    outlooks: range(people).map(() => axes.map(() => ({ ...STANDARD }))),
  };
  const [byPerson, byQuestion] = [people, priors.length].map((count) => range(count).map((): Cell[] => []));
  for (const observation of observations) {
    const { person, question, share, inputs } = observation;
    const cell = { person, question, share, inputs, logOdds: logOddsOf(fit, observation), worth: 1 };
    byQuestion[cell.question].push(cell);
    if (priors[cell.question].takesOutlooks) byPerson[cell.person].push(cell);
  }
  let weightPriors: Estimate[][] = priors.map(({ weights }) => weights);
  let loadingPriors = axes.map(() => STANDARD);
  let expected = axes.map(() => traits.map(() => STANDARD));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [question, cells] of byQuestion.entries()) {
      for (const [index, prior] of weightPriors[question].entries()) {
        update(fit.weights[question][index], prior, cells, (cell) => cell.inputs[index], false);
      }
    }
    for (const axis of axes) {
      for (const [person, cells] of byPerson.entries())
        update(fit.outlooks[person][axis], expected[axis][person], cells, (cell) => fit.loadings[cell.question][axis]);
      for (const [question, cells] of byQuestion.entries()) {
        if (priors[question].takesOutlooks)
          update(fit.loadings[question][axis], loadingPriors[axis], cells, (cell) => fit.outlooks[cell.person][axis]);
      }
    }
    for (const cells of byQuestion) weigh(cells);
    if (round < WARM_UP) continue;
    loadingPriors = axes.map((axis) =>
      commonPrior(fit.loadings.flatMap((loadings, question) => (priors[question].takesOutlooks ? loadings[axis] : []))),
    );
    weightPriors = pooledPriors(
      priors.map(({ weights }) => weights),
      fit.weights,
    );
    expected = axes.map((axis) =>
      outlookPriors(
        traits,
        fit.outlooks.map((theirs) => theirs[axis]),
        expected[axis],
      ),
    );
  }
  return fit;
}

function logOddsOf(fit: OutlookFit, { person, question, inputs }: Omit<Observation, 'share'>): Estimate {
  const weights = [...fit.weights[question], ...fit.loadings[question]];
  const values = [...inputs, ...fit.outlooks[person]];
  return {
    mean: sum(weights.map((weight, index) => weight.mean * values[index].mean)),
    variance: sum(weights.map((weight, index) => productVariance(weight, values[index]))),
  };
}

/**
 * One bounded Newton step for a number that multiplies `partner` in each of its cells. A fitted partner's variance is
 * our doubt, which holds the number back. A belief's variance is the person's own, and only flattens their answer.
 */
function update(
  estimate: Estimate,
  prior: Estimate,
  cells: Cell[],
  partner: (cell: Cell) => Estimate,
  partnerIsFitted = true,
): void {
  let precision = 1 / prior.variance;
  let slope = (prior.mean - estimate.mean) / prior.variance;
  for (const cell of cells) {
    const other = partner(cell);
    const flat = damping(cell.logOdds.variance);
    const expected = sigmoid(flat * cell.logOdds.mean);
    const curvature = cell.worth * flat * expected * (1 - expected);
    const doubt = partnerIsFitted ? other.variance : 0;
    precision += curvature * (other.mean * other.mean + doubt);
    slope += cell.worth * (cell.share - expected) * other.mean - curvature * estimate.mean * doubt;
  }
  const next = { mean: estimate.mean + clamp(slope / precision, -1, 1), variance: 1 / precision };
  for (const cell of cells) {
    const other = partner(cell);
    cell.logOdds.mean += (next.mean - estimate.mean) * other.mean;
    cell.logOdds.variance += productVariance(next, other) - productVariance(estimate, other);
  }
  Object.assign(estimate, next);
}

/** A rating strays less from its expected value than a yes or no does, and so says more: quasi-binomial dispersion. */
function weigh(cells: Cell[]): void {
  if (cells.every(({ share }) => share === 0 || share === 1)) return;
  let [scatter, binomial] = [0.25, 0.5];
  for (const { share, logOdds } of cells) {
    const expected = sigmoid(damping(logOdds.variance) * logOdds.mean);
    const spread = expected * (1 - expected);
    scatter += (share - expected) ** 2 + spread ** 2 * logOdds.variance;
    binomial += spread;
  }
  for (const cell of cells) cell.worth = clamp(binomial / scatter, 1, 30);
}
