import { type Agent, labelOf } from '../network/agent.js';
import { graphParts, quoted, signOf } from './graph-parts.js';

/**
 * An agent as DAGitty text: assumed policies are exposures, and stances outcomes.
 * Links of weight zero are left out, since in a causal diagram "no effect" is the lack of an arrow.
 */
export function writeDagitty(agent: Agent): string {
  const { concepts, links } = graphParts(agent);
  const nodes = concepts.map((concept) => {
    const attributes = [`label=${quoted(labelOf(concept))}`];
    if (agent.stances.includes(concept.id)) attributes.unshift('outcome');
    else if (Object.hasOwn(agent.assume, concept.id)) attributes.unshift('exposure');
    return `${quoted(concept.id)} [${attributes.join(',')}]`;
  });
  const edges = links
    .filter((link) => link.weight !== 0)
    .map((link) => {
      const attributes = `beta="${link.weight}",sign="${signOf(link)}",origin="${link.origin}"`;
      return `${quoted(link.from)} -> ${quoted(link.to)} [${attributes}]`;
    });
  return ['dag {', ...nodes, ...edges, '}\n'].join('\n');
}
