import { DirectedGraph } from 'graphology';
import gexf from 'graphology-gexf';
import { type Agent, labelOf } from '../network/agent.js';
import { graphParts, printable, signOf } from './graph-parts.js';

/** An agent for Gephi or NetworkX. Edge weights keep their sign. */
export function writeGexf(agent: Agent): string {
  const { concepts, links } = graphParts(agent);
  const graph = new DirectedGraph();
  graph.setAttribute('title', printable(agent.id));
  for (const concept of concepts) {
    graph.addNode(nodeKey(concept.id), {
      label: printable(labelOf(concept)),
      kind: printable(concept.kind ?? ''),
      bias: concept.bias,
      stance: agent.stances.includes(concept.id),
    });
  }
  links.forEach((link, index) => {
    const { weight, spread, origin } = link;
    graph.addEdgeWithKey(`e${index}`, nodeKey(link.from), nodeKey(link.to), {
      weight,
      sign: signOf(link),
      spread,
      origin,
    });
  });
  return `${gexf.write(graph)}\n`;
}

/** graphology keeps neighbours in plain objects, where a key such as `constructor` is already taken. */
function nodeKey(id: string): string {
  return id in Object.prototype || printable(id) !== id ? printable(JSON.stringify(id)) : id;
}
