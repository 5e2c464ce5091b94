import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, openStudy, populationOf } from '../../../src/index.js';
import { agent, jsonLines } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';

const chain = Array.from({ length: 40 }, (_, place) => `café${place} -> café${place + 1} 1`).join(', ');
const large = (id) => agent(id, `${chain}, café40 -> support 2`);

function stored(folder) {
  const study = openStudy(folder);
  const agents = [...study.agents()];
  study.close();
  return agents;
}

test('a large agent is deflated unless it quotes someone, and both come back whole', async () => {
  const [silent, quoting] = [large('generated'), large('speaker')];
  quoting.links[0].evidence = [{ quote: 'one café draws the next' }];
  const folder = scratch({ 'agents.jsonl': jsonLines([silent, quoting]) });
  for (let pass = 0; pass < 2; pass++) await build(folder, [join(folder, 'agents.jsonl')], { matcher: 'none' });
  expect(stored(folder)).toEqual([...populationOf([silent, quoting]).agents()]);
  const bytes = readFileSync(join(folder, 'study.sqlite'));
  expect(bytes.includes('"id":"generated"')).toBe(false);
  expect(bytes.includes('one café draws the next')).toBe(true);
});

test('a deflated agent stored in format 1 opens', () => {
  const folder = scratch();
  cpSync('test/fixtures/study-format-1-deflated', folder, { recursive: true });
  expect(stored(folder)).toMatchObject([JSON.parse(readFileSync(join(folder, 'agent.jsonl'), 'utf8'))]);
});
