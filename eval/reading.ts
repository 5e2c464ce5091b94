import { parseArgs } from 'node:util';
import type { BuildOptions } from '../src/index.js';
import { type Half, halfOf, loadPassages, loadSentences } from './reading/passages.js';
import { readTexts } from './reading/read-texts.js';
import { scoreLinks, shareText } from './reading/score.js';

const { values } = parseArgs({
  options: {
    /** Scores the odd rows in place of the even ones. Not for use while changing a reader. */
    'held-out': { type: 'boolean' },
    /** At most this many passages, and this many sentences. */
    limit: { type: 'string' },
    'passages-only': { type: 'boolean' },
    model: { type: 'string' },
    'base-url': { type: 'string' },
    'api-key-env': { type: 'string' },
    concurrency: { type: 'string' },
  },
});

function countOf(flag: 'limit' | 'concurrency'): number | undefined {
  const text = values[flag];
  if (text === undefined || /^[1-9]\d*$/.test(text)) return text === undefined ? undefined : Number(text);
  console.error(`--${flag} takes a whole number above zero.`);
  return process.exit(2);
}

const half: Half = values['held-out'] ? 'held-out' : 'tuning';
const limit = countOf('limit');
const options: BuildOptions = {
  model: {
    name: values.model,
    baseUrl: values['base-url'],
    apiKeyEnv: values['api-key-env'],
    concurrency: countOf('concurrency'),
  },
};

const passages = halfOf(loadPassages(), half).slice(0, limit);
const { links, result } = await readTexts(passages, options);
const { f1, precision, recall, matched, found, coded } = scoreLinks(links, passages);
const { usage, quotes, failed } = result;
console.log(`Reader ${values.model ?? 'rules'}, ${half} half
  Signed-link F1 ${f1.toFixed(3)}, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}
  ${matched} matches among ${found} links read and ${coded} coded, in ${passages.length} passages
  Passages that could not be read, whose links count as missed: ${failed}
  Verified quotes: ${shareText(quotes.given - quotes.unfound, quotes.given)}`);
if (usage) {
  const { valid, invalid, refused, truncated } = usage;
  console.log(`  Valid replies: ${shareText(valid, valid + invalid + refused + truncated)}
  ${invalid} invalid, ${refused} refused, ${truncated} truncated; ${usage.failed} requests got no reply`);
}

if (!values['passages-only']) {
  const sentences = halfOf(loadSentences(), half).slice(0, limit);
  const read = await readTexts(sentences, options);
  const linked = (causal: boolean): string => {
    const group = read.links.filter((_, index) => sentences[index].causal === causal);
    return shareText(group.filter((some) => some.length > 0).length, group.length);
  };
  console.log(`  Non-causal sentences that get a link: ${linked(false)}
  Causal sentences that get a link: ${linked(true)}
  Sentences that could not be read: ${read.result.failed}`);
}
