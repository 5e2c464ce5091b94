import { madeBy } from '../../core/format.js';
import type { Agent } from '../../index.js';
import { lines } from '../output.js';
import { quoteText } from './trace-text.js';

export function agentText({ id, weight, attributes, reader, concepts, links, stances }: Agent): string {
  const sides = concepts
    .filter((concept) => stances.includes(concept.id))
    .map(
      ({ id: stance, anchor }) =>
        `${stance}: ${anchor ? [anchor.side ?? anchor.probability.toFixed(2), ...anchor.evidence.map(quoteText)].join(' ') : 'no side given'}`,
    );
  return lines(
    [id, `weight ${weight}`, ...Object.entries(attributes).map(([name, level]) => `${name} ${level}`)].join(', '),
    ...(sides.length > 0 ? sides : ['No stance.']),
    '',
    ...links.map((link) =>
      lines(
        `  ${link.from} -> ${link.to} (${link.weight > 0 ? '+' : ''}${link.weight.toFixed(1)}, ${link.origin})`,
        ...(link.origin === 'assumed' ? [] : link.evidence).map((evidence) => `      ${quoteText(evidence)}`),
      ),
    ),
    '',
    `Agent built by ${madeBy({ [reader ?? 'imported']: 1 })}.`,
  );
}
