import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { demo, openStudy, PROBES, probe } from '../src/index.js';
import { dataPath } from './data.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string' },
    'base-url': { type: 'string' },
    sample: { type: 'string' },
    turns: { type: 'string' },
    align: { type: 'boolean' },
  },
});
const norms = dataPath('norms');
const folder = mkdtempSync(join(tmpdir(), 'minds-probes-'));
try {
  await demo(folder, { matcher: 'words' });
  const study = openStudy(folder);
  for (const name of positionals.length > 0 ? positionals : PROBES) {
    const { title, model, people, asked, unanswered, headline, measures } = await probe(study, name, {
      model: { name: values.model, baseUrl: values['base-url'] },
      sample: values.sample === undefined ? undefined : Number(values.sample),
      turns: values.turns === undefined ? undefined : Number(values.turns),
      align: values.align,
      norms: name === 'trust' || name === 'gap' ? norms : undefined,
    });
    console.log(
      `${title}: ${model ? `${model}, ${asked - unanswered} of ${asked} answered` : 'agents'}, n = ${people}\n${headline}`,
    );
    console.log(
      `${JSON.stringify(measures, (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value))}\n`,
    );
  }
  study.close();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
