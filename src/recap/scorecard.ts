import { keyOf, randomStream } from '../core/random.js';
import type { Agent } from '../network/agent.js';
import type { Population } from '../population/population.js';
import { DEFAULT_SEED, type RunOptions } from '../population/prepare-run.js';
import { resolveConcept } from '../population/resolve-names.js';
import { consistencyOf } from './consistency.js';
import { groundingOf, type QuoteCheck } from './grounding.js';
import { reuseOf } from './motif-reuse.js';
import { type Score, scoreOf } from './score.js';

export type RecapOptions = Pick<RunOptions, 'outcome' | 'seed' | 'onProgress'>;

export interface Recap {
  traceability: Score & { grounding: Score };
  adaptability: Score & { selfConsistency: Score };
  /** The score is coverage above the shuffle's, and 0 if it is below. */
  motifReuse: Score & { covered: Score; shuffled: Score };
  fidelity: Score;
  /** People scored: a seeded sample, in a large population. */
  people: number;
  readers: Record<string, number>;
}

const MAX_SCORED = 1000;

export function scorecard(population: Population, isFound: QuoteCheck, options: RecapOptions): Recap {
  const random = randomStream(keyOf(options.seed ?? DEFAULT_SEED, 'recap'));
  const profile = population.profile();
  const named = options.outcome === undefined ? undefined : resolveConcept(profile, options.outcome).id;
  const share = MAX_SCORED / population.size;
  const agents: Agent[] = [];
  for (const agent of population.agents()) if (random() < share) agents.push(agent);

  const grounding = scoreOf(
    agents.map((agent) => groundingOf(agent, isFound)),
    'nobody has any links',
    random,
  );
  const consistent = agents.map((agent, index) => {
    options.onProgress?.({ task: 'Scoring', done: index + 1, total: agents.length });
    const outcome = named ?? agent.stances.at(0) ?? mostExplained(agent);
    return outcome === undefined ? undefined : consistencyOf(agent, outcome, random);
  });
  const selfConsistency = scoreOf(consistent, 'nobody links any concept to their outcome', random);
  const reuse = reuseOf(agents, random);
  const tooFew = 'it needs three people with two links each';
  const above = scoreOf(
    reuse.map((person) => person && person.covered - person.shuffled),
    tooFew,
    random,
  );
  return {
    traceability: { ...grounding, grounding },
    adaptability: { ...selfConsistency, selfConsistency },
    motifReuse: {
      ...above,
      score: above.score === null ? null : Math.max(0, above.score),
      covered: scoreOf(
        reuse.map((person) => person?.covered),
        tooFew,
        random,
      ),
      shuffled: scoreOf(
        reuse.map((person) => person?.shuffled),
        tooFew,
        random,
      ),
    },
    fidelity: { score: null, interval: null, people: 0, reason: 'not validated against people' },
    people: agents.length,
    readers: profile.readers,
  };
}

/** Stands in for the stance of a drawn map: the concept with the most links into it. */
function mostExplained({ concepts, links }: Agent): string | undefined {
  const causes = (id: string): number => links.filter(({ to }) => to === id).length;
  return concepts
    .map(({ id }) => id)
    .sort((a, b) => causes(b) - causes(a))
    .at(0);
}
