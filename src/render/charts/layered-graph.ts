import dagre from '@dagrejs/dagre';
import { curveBasis, line } from 'd3';
import { lookUp } from '../../core/collections.js';
import { appendSvg, appendText, COLOURS, type Container, LETTER, pickable, wrapped } from './container.js';

export interface GraphNode {
  id: string;
  label: string;
  /** A smaller line under the label. */
  note?: string;
  look?: 'outcome' | 'lit';
  selected?: boolean;
  onPick?: () => void;
}

export interface EdgeLook {
  badge: string;
  colour: string;
  width: number;
  dash?: string;
  square?: boolean;
}

export interface GraphEdge extends EdgeLook {
  from: string;
  to: string;
  title: string;
  selected?: boolean;
  onPick?: () => void;
}

export interface Graph {
  label: string;
  nodes: GraphNode[];
  /** Later ones are drawn on top. */
  edges: GraphEdge[];
  /** The width and height that it should fit. It runs rightwards or downwards, whichever comes out larger. */
  room?: [number, number];
  wrap?: number;
}

type Point = { x: number; y: number };
type Layout = InstanceType<typeof dagre.graphlib.Graph>;

const [LINE, WRAP, BADGE] = [16, 16, 18];

export function drawGraph(container: Container, graph: Graph): void {
  const { nodes, edges, room = [860, 760], wrap = WRAP } = graph;
  // Ids can be any text, which dagre would use as object keys.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const fit = (layout: Layout): number =>
    Math.min(1, room[0] / (layout.graph().width ?? 1), room[1] / (layout.graph().height ?? 1));
  const across = arrange(graph, keys, 'LR');
  const down = fit(across) < 0.9 ? arrange(graph, keys, 'TB') : across;
  const layout = fit(down) > 1.1 * fit(across) ? down : across;

  const svg = appendSvg(container, layout.graph().width ?? 0, layout.graph().height ?? 0, graph.label);
  const scene = svg.append('g').attr('class', 'scene');
  const routed = edges.map((edge) => {
    const placed: Point & { points: Point[] } = layout.edge(lookUp(keys, edge.from), lookUp(keys, edge.to));
    return { edge, placed };
  });
  for (const { edge, placed } of routed) drawArrow(scene, edge, placed.points);
  for (const { edge, placed } of routed) {
    const badge = scene.append('g').attr('transform', `translate(${placed.x},${placed.y})`);
    pickable(badge, edge.title, edge.onPick);
    drawBadge(badge, edge, edge.selected);
  }
  for (const node of nodes) drawNode(scene, node, wrapped(node.label, wrap), layout.node(lookUp(keys, node.id)));
}

function arrange({ nodes, edges, wrap = WRAP }: Graph, keys: Map<string, string>, rankdir: 'LR' | 'TB'): Layout {
  const layout = new dagre.graphlib.Graph().setGraph({
    rankdir,
    nodesep: 14,
    edgesep: 8,
    ranksep: 40,
    marginx: 6,
    marginy: 6,
  });
  for (const { id, label, note } of nodes) {
    const lines = wrapped(label, wrap);
    layout.setNode(lookUp(keys, id), {
      width: LETTER * Math.max(...lines.map((text) => text.length), note?.length ?? 0) + 20,
      height: LINE * (lines.length + (note ? 1 : 0)) + 14,
    });
  }
  for (const { from, to, badge } of edges)
    layout.setEdge(lookUp(keys, from), lookUp(keys, to), { width: badgeWidth(badge), height: BADGE, labelpos: 'c' });
  dagre.layout(layout);
  return layout;
}

function badgeWidth(badge: string): number {
  return Math.max(BADGE, 8 + LETTER * badge.length);
}

export function drawArrow(
  scene: Container<SVGGElement>,
  { colour, width, dash, selected, onPick }: EdgeLook & Pick<GraphEdge, 'selected' | 'onPick'>,
  route: Point[],
): void {
  const [before, tip] = route.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  // The line stops under the arrowhead, or a thick one would blunt it.
  const end = { x: tip.x - 6 * Math.cos(angle), y: tip.y - 6 * Math.sin(angle) };
  const path = line<Point>(
    ({ x }) => x,
    ({ y }) => y,
  )
    .curve(curveBasis)
    .digits(1)([...route.slice(0, -1), end]);
  const stroke = (paint: string, thickness: number): Container<SVGPathElement> =>
    scene.append('path').attr('d', path).attr('fill', 'none').attr('stroke', paint).attr('stroke-width', thickness);
  if (selected) stroke('#ffd866', width + 7);
  stroke(colour, width).attr('stroke-dasharray', dash ?? null);
  if (onPick) stroke('transparent', 12).attr('cursor', 'pointer').on('click', onPick);
  scene
    .append('path')
    .attr('d', 'M0,0L-9,-4.5L-9,4.5Z')
    .attr('fill', colour)
    .attr('transform', `translate(${tip.x},${tip.y}) rotate(${(angle * 180) / Math.PI})`);
}

export function drawBadge(group: Container<SVGGElement>, { badge, colour, square }: EdgeLook, selected = false): void {
  const width = badgeWidth(badge);
  group
    .append('rect')
    .attr('x', -width / 2)
    .attr('y', -BADGE / 2)
    .attr('width', width)
    .attr('height', BADGE)
    .attr('rx', square ? 0 : BADGE / 2)
    .attr('fill', selected ? '#ffd866' : 'white')
    .attr('stroke', colour);
  appendText(group, [0, 0], badge, 'middle')
    .attr('font-weight', 700)
    .attr('font-size', badge.length > 1 ? 11 : 13);
}

function drawNode(
  scene: Container<SVGGElement>,
  { label, note, look, selected, onPick }: GraphNode,
  lines: string[],
  { x, y, width, height }: Point & { width: number; height: number },
): void {
  const group = scene.append('g').attr('transform', `translate(${x},${y})`);
  pickable(group, label, onPick);
  group
    .append('rect')
    .attr('x', -width / 2)
    .attr('y', -height / 2)
    .attr('width', width)
    .attr('height', height)
    .attr('rx', 6)
    .attr('fill', look === 'outcome' ? COLOURS.ink : look === 'lit' ? COLOURS.lit : 'white')
    .attr('stroke', selected ? '#d9a400' : look ? COLOURS.ink : COLOURS.faint)
    .attr('stroke-width', selected ? 3 : 1);
  const top = 7 + LINE / 2 - height / 2;
  for (const [index, text] of lines.entries())
    appendText(group, [0, top + LINE * index], text, 'middle').attr('fill', look === 'outcome' ? 'white' : null);
  if (note) {
    appendText(group, [0, top + LINE * lines.length], note, 'middle')
      .attr('font-size', 11.5)
      .attr('fill', look === 'outcome' ? COLOURS.rule : COLOURS.muted);
  }
}
