import { parseArgs } from 'node:util';
import { loadRulesReader } from '../src/index.js';
import { type Half, halfOf, loadPassages, loadSentences } from './reading/passages.js';
import { type SentenceScore, scoreLinks, scoreSentences } from './reading/score.js';

const { values } = parseArgs({ options: { 'tuning-only': { type: 'boolean' } } });
const halves: Half[] = values['tuning-only'] ? ['tuning'] : ['tuning', 'held-out'];
const reader = await loadRulesReader();

function described({ linked, sentences, share }: SentenceScore): string {
  return `${linked} of ${sentences} (${(100 * share).toFixed(1)}%)`;
}

for (const half of halves) {
  const links = await scoreLinks(reader, halfOf(loadPassages(), half));
  const sentences = halfOf(loadSentences(), half);
  const plain = await scoreSentences(
    reader,
    sentences.filter(({ causal }) => !causal),
  );
  const causal = await scoreSentences(
    reader,
    sentences.filter(({ causal }) => causal),
  );
  console.log(`Reader ${reader.name}, ${half} half
  Signed-link F1 ${links.f1.toFixed(3)}, precision ${links.precision.toFixed(3)}, recall ${links.recall.toFixed(3)}
  ${links.matched} matches among ${links.found} links read and ${links.coded} coded, in ${links.passages} passages
  Non-causal sentences that get a link: ${described(plain)}
  Causal sentences that get a link: ${described(causal)}`);
}
