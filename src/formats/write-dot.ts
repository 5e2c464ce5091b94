import { type Agent, type Concept, isOwn, type Link, labelOf } from '../network/agent.js';
import { graphParts, quoted, signOf } from './graph-parts.js';

const ARROWHEADS = { '+': 'normal', '-': 'tee', '0': 'odot' };

/** An agent for Graphviz. Stances are boxes; links that are not the person's own are dashed. */
export function writeDot(agent: Agent): string {
  const { concepts, links } = graphParts(agent);
  const lines = [...concepts.map((concept) => nodeLine(concept, agent)), ...links.map(edgeLine)];
  return `digraph ${quoted(agent.id)} {\n  rankdir=LR;\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}

function nodeLine(concept: Concept, agent: Agent): string {
  // Graphviz reads entities such as `&lt;` even in a plain label.
  const attributes = [`label=${quoted(labelOf(concept).replace(/&(?=#?\w+;)/g, '&amp;'))}`];
  if (concept.kind) attributes.push(`kind=${quoted(concept.kind)}`);
  if (agent.stances.includes(concept.id)) attributes.push('shape=box');
  return `${quoted(concept.id)} [${attributes.join(', ')}]`;
}

/** The weight is called `beta`: Graphviz keeps `weight` for layout, and refuses a negative one. */
function edgeLine(link: Link): string {
  const sign = signOf(link);
  const label = `${sign === '+' ? '+' : ''}${Number(link.weight.toPrecision(3))}`;
  const data = `label="${label}", sign="${sign}", beta="${link.weight}", origin="${link.origin}"`;
  const look = `arrowhead=${ARROWHEADS[sign]}, style=${isOwn(link) ? 'solid' : 'dashed'}`;
  return `${quoted(link.from)} -> ${quoted(link.to)} [${data}, ${look}]`;
}
