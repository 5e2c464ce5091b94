import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build } from '../../src/index.js';
import { scratch } from '../support/minds.js';

function buildWith(second) {
  const folder = scratch({
    'links.csv': `person,cause,effect,weight\nann,tolls,traffic,-1\n${second},traffic,air,-1\n`,
  });
  return build(folder, [join(folder, 'links.csv')], { matcher: 'words' });
}

test.each(['ANN', 'ann.', 'ａｎｎ'])('"%s" stays apart from "ann", with a warning', async (id) => {
  const { people, warnings } = await buildWith(id);
  expect(people).toBe(2);
  expect(warnings).toEqual([expect.stringMatching(/look alike/)]);
  for (const name of ['ann', id]) expect(warnings[0]).toContain(`"${name}"`);
});

test.each(['ann', 'anne'])('"%s" gets no warning', async (id) => {
  expect((await buildWith(id)).warnings).toEqual([]);
});
