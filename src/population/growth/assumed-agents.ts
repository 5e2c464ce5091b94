import { groupBy } from '../../core/collections.js';
import { keyOf, type Random, randomStream, shuffled } from '../../core/random.js';
import { type Binding, contradicts, firstOfEach, joinBindings } from '../../motifs/bind-motif.js';
import { AGENT_FORMAT, type Agent, type Concept } from '../../network/agent.js';
import type { Margin } from '../raking/margins.js';
import { allot } from './allot.js';

export interface AssumedPlan {
  size: number;
  topic: Record<'policy' | 'stance', Concept>;
  bindings: readonly Binding[];
  margins: readonly Margin[];
  /** What filled the motifs. */
  reader: string;
  seed: number;
}

const MOST_MOTIFS = 3;

/** Agents who stand for nobody: one to three motifs each, drawn evenly, and attributes dealt out apart from beliefs. */
export function* assumedAgents({ size, topic, bindings, margins, reader, seed }: AssumedPlan): Generator<Agent> {
  const motifs = [...groupBy(bindings, ({ motif }) => motif).values()];
  const dealers = margins.map((margin) => dealer(margin, size, randomStream(keyOf(seed, 'levels', margin.attribute))));
  for (let index = 1; index <= size; index++) {
    const id = `assumed~${String(index).padStart(String(size).length, '0')}`;
    const random = randomStream(keyOf(seed, 'motifs', id));
    const chosen: Binding[] = [];
    for (const fillings of shuffled(motifs, random).slice(0, 1 + Math.floor(random() * MOST_MOTIFS))) {
      const binding = fillings[Math.floor(random() * fillings.length)];
      if (!chosen.some(({ links }) => contradicts(links, binding.links))) chosen.push(binding);
    }
    const graph = joinBindings(chosen);
    yield {
      format: AGENT_FORMAT,
      id,
      weight: 1,
      attributes: Object.fromEntries(margins.map(({ attribute }, margin) => [attribute, dealers[margin]()])),
      reader,
      derived: { kind: 'synthetic' },
      stances: [topic.stance.id],
      assume: { [topic.policy.id]: 'high' },
      ...graph,
      concepts: firstOfEach([topic.policy, topic.stance, ...graph.concepts], (concept) => concept.id),
    };
  }
}

/** Deals levels at random from a pack that holds each in its share, so that the margin is met to within one agent. */
function dealer({ levels }: Margin, size: number, random: Random): () => string {
  const shares = levels.map(({ share }) => share);
  const pack = allot(shares, size, 0.5);
  let left = size;
  return () => {
    let [card, level] = [Math.floor(random() * left--), 0];
    while (card >= pack[level]) card -= pack[level++];
    pack[level]--;
    return levels[level].level;
  };
}
