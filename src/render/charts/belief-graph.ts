import dagre from '@dagrejs/dagre';
import { curveBasis, line } from 'd3';
import { lookUp } from '../../core/collections.js';
import { type Agent, isOwn, type Link, labelOf, linkKey } from '../../network/agent.js';
import { linkSentence } from '../../network/link-sentence.js';
import { linkGraph, reachable } from '../../network/reach.js';
import type { Trace } from '../../population/trace.js';
import { appendSvg, COLOURS, type Container } from './container.js';

type Point = { x: number; y: number };

const [LETTER, LINE, WRAP] = [7, 16, 20];
const LIT_PATHS = 8;
/** Past this many links, a graph is cut down to the traced paths. */
const MAX_LINKS = 45;

/** The part of a person's graph that bears on the outcome, in layers, with the trace lit. Returns how many links it left out. */
export function drawBeliefGraph(container: Container, agent: Agent, trace: Trace): number {
  const lit = new Set(trace.paths.slice(0, LIT_PATHS).flatMap((path) => path.links.map(linkKey)));
  const behind = reachable(linkGraph(agent.links), [trace.outcome], { upstream: true });
  const otherPolicies = new Set(Object.keys(agent.assume).filter((id) => !behind.has(id)));
  const bearing = agent.links.filter(
    (link) =>
      lit.has(linkKey(link)) ||
      (behind.has(link.from) &&
        !otherPolicies.has(link.to) &&
        (link.to === trace.outcome || !agent.stances.includes(link.to))),
  );
  const links =
    bearing.length <= MAX_LINKS
      ? bearing
      : lit.size > 0
        ? bearing.filter((link) => lit.has(linkKey(link)))
        : bearing.filter(({ to }) => to === trace.outcome);
  const shown = new Set([trace.outcome, ...links.flatMap(({ from, to }) => [from, to])]);
  const concepts = agent.concepts.filter(({ id }) => shown.has(id));
  const node = new Map(concepts.map(({ id }, index) => [id, `n${index}`]));
  const labels = new Map(concepts.map((concept) => [concept.id, labelOf(concept)]));
  const beliefs = new Map(trace.beliefs.map((belief) => [belief.concept, belief]));
  const litConcepts = new Set([
    trace.outcome,
    ...links.filter((link) => lit.has(linkKey(link))).flatMap(({ from, to }) => [from, to]),
  ]);
  const linesOf = (id: string): string[] => {
    const belief = litConcepts.has(id) ? beliefs.get(id) : undefined;
    const change = belief ? [`${Math.round(100 * belief.baseline)}% → ${Math.round(100 * belief.scenario)}%`] : [];
    return [...wrapped(lookUp(labels, id)), ...change];
  };

  const layout = new dagre.graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 16,
    ranksep: 50,
    marginx: 8,
    marginy: 8,
  });
  for (const { id } of concepts) {
    const lines = linesOf(id);
    layout.setNode(lookUp(node, id), {
      width: LETTER * Math.max(...lines.map((text) => text.length)) + 24,
      height: LINE * lines.length + 14,
    });
  }
  for (const { from, to } of links)
    layout.setEdge(lookUp(node, from), lookUp(node, to), { width: 18, height: 18, labelpos: 'c' });
  dagre.layout(layout);

  const svg = appendSvg(container, layout.graph().width ?? 0, layout.graph().height ?? 0, `The beliefs of ${agent.id}`);
  for (const link of links.toSorted((a, b) => Number(lit.has(linkKey(a))) - Number(lit.has(linkKey(b))))) {
    const group = svg.append('g');
    const quotes = link.evidence.map(({ quote }) => `\n“${quote}”`).join('');
    group.append('title').text(`${linkSentence(link, agent)} (${link.origin})${quotes}`);
    drawLink(group, link, layout.edge(lookUp(node, link.from), lookUp(node, link.to)).points, lit.has(linkKey(link)));
  }
  for (const { id } of concepts) {
    const { x, y, width, height } = layout.node(lookUp(node, id));
    const [isOutcome, isLit, lines] = [id === trace.outcome, litConcepts.has(id), linesOf(id)];
    const group = svg.append('g').attr('transform', `translate(${x},${y})`).attr('text-anchor', 'middle');
    group
      .append('rect')
      .attr('x', -width / 2)
      .attr('y', -height / 2)
      .attr('width', width)
      .attr('height', height)
      .attr('rx', 6)
      .attr('fill', isOutcome ? COLOURS.ink : isLit ? '#fff4d6' : 'white')
      .attr('stroke', isLit ? COLOURS.ink : COLOURS.faint);
    for (const [index, text] of lines.entries()) {
      group
        .append('text')
        .attr('y', LINE * (index - lines.length / 2 + 0.78))
        .attr('fill', isOutcome ? 'white' : COLOURS.ink)
        .text(text);
    }
  }
  return agent.links.length - links.length;
}

function drawLink(group: Container<SVGGElement>, link: Link, route: Point[], isLit: boolean): void {
  const colour = !isLit ? COLOURS.faint : link.weight < 0 ? COLOURS.down : COLOURS.up;
  const curve = line<Point>(
    ({ x }) => x,
    ({ y }) => y,
  ).curve(curveBasis);
  group
    .append('path')
    .attr('d', curve(route))
    .attr('fill', 'none')
    .attr('stroke', colour)
    .attr('stroke-width', 0.8 + 0.6 * Math.min(4, Math.abs(link.weight)))
    .attr('stroke-dasharray', isOwn(link) ? null : '6 4');
  const [before, tip] = route.slice(-2);
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  group
    .append('path')
    .attr('d', 'M1,0L-9,-5L-9,5Z')
    .attr('fill', colour)
    .attr('transform', `translate(${tip.x},${tip.y}) rotate(${angle})`);
  const middle = route[route.length >> 1];
  const badge = group.append('g').attr('transform', `translate(${middle.x},${middle.y})`);
  badge.append('circle').attr('r', 8).attr('fill', 'white').attr('stroke', colour);
  badge
    .append('text')
    .attr('text-anchor', 'middle')
    .attr('dy', '0.35em')
    .attr('font-weight', 700)
    .text(link.weight > 0 ? '+' : link.weight < 0 ? '−' : '0');
}

function wrapped(label: string): string[] {
  const lines: string[] = [];
  for (const word of label.split(/\s+/)) {
    if (lines.length > 0 && lines[lines.length - 1].length + word.length < WRAP) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
