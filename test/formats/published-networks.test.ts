import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { readNetwork } from '../../src/formats/read-network.js';
import { rowStates } from '../../src/formats/row-states.js';
import { dataPath, describeWithData } from '../support/shared-data.js';

const load = (file) => readNetwork(readFileSync(dataPath('networks', file), 'utf8'), file);

/** Every probability under a name that does not depend on the order of variables or parents. */
function cells({ variables }) {
  const statesOf = new Map(variables.map(({ id, states }) => [id, states.map((state) => `${id}=${state}`)]));
  return new Map(
    variables.flatMap(({ id, parents, mechanism }) =>
      mechanism.rows.flatMap((row, at) => {
        const given = rowStates(
          parents.map((parent) => statesOf.get(parent)),
          at,
        ).sort();
        return row.map((value, state) => [`${statesOf.get(id)[state]} | ${given}`, value]);
      }),
    ),
  );
}

describeWithData('published networks', () => {
  it('reads every file, with the tables of the BIF of the same name', () => {
    const files = readdirSync(dataPath('networks'), { recursive: true }).filter((file) =>
      /\.(\w*bif\w*|net|xdsl)$/.test(file),
    );
    let compared = 0;
    for (const file of files) {
      const found = cells(load(file));
      const original = basename(file).replace(/\.\w+$/, '.bif');
      if (file === original || file.includes('different-numbers') || !existsSync(dataPath('networks', original)))
        continue;
      const expected = cells(load(original));
      const gaps = [...expected].map(([cell, value]) => Math.abs(found.get(cell) - value));
      expect(found.size, file).toBe(expected.size);
      expect(Math.max(...gaps), file).toBeLessThan(/pgmpy.*net$/.test(file) ? 1e-3 : 2e-6);
      compared++;
    }
    expect(compared).toBeGreaterThan(20);
  });
});
