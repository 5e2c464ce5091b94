import { DirectedGraph } from 'graphology';
import { bfsFromNode } from 'graphology-traversal';

interface Arrow {
  from: string | number;
  to: string | number;
}

/** The graphology index over some links. Keys are prefixed, because a concept may be called `__proto__`. */
export function linkGraph(links: Iterable<Arrow>): DirectedGraph {
  const graph = new DirectedGraph();
  for (const { from, to } of links) graph.mergeEdge(`:${from}`, `:${to}`);
  return graph;
}

export interface ReachOptions {
  /** Follow the arrows backwards. */
  upstream?: boolean;
  /** The search does not enter this concept. */
  avoiding?: string | number;
}

/** The starting concepts and all that their links lead to, nearest first. */
export function reachable(
  graph: DirectedGraph,
  starts: Iterable<string | number>,
  options: ReachOptions = {},
): Set<string> {
  const found = new Set<string>();
  const blocked = options.avoiding === undefined ? undefined : String(options.avoiding);
  const visit = (key: string): boolean => {
    const id = key.slice(1);
    if (id === blocked || found.has(id)) return true;
    found.add(id);
    return false;
  };
  for (const start of starts) {
    if (graph.hasNode(`:${start}`))
      bfsFromNode(graph, `:${start}`, visit, { mode: options.upstream ? 'inbound' : 'outbound' });
    else visit(`:${start}`);
  }
  return found;
}
