import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { build, openStudy, report } from '../../src/index.js';
import { addAgents, person } from '../server/support.js';
import { scratch } from '../support/minds.js';

const MARKUP = '</title></svg><script>alert(1)</script>';
const setting = (concept, where?) => ({ operations: [{ op: 'do', concept, value: 'high', where }] });
const open = [];
afterAll(() => {
  for (const study of open) study.close();
});

async function studyOf(agents) {
  return open[open.push(openStudy(await addAgents(scratch(), agents))) - 1];
}

/** The page and the files in its download links. */
function bytesOf(html) {
  return [html, ...[...html.matchAll(/href="data:[^,]*,([^"]*)"/g)].map(([, text]) => decodeURIComponent(text))].join();
}

/** Someone whose change runs through a concept of their own. */
function storyteller(id, label, more = {}) {
  const { concepts, links } = person(id);
  const evidence = [{ source: `${id}.txt`, quote: `words of ${id} ${MARKUP}` }];
  return person(id, -1, {
    concepts: [...concepts, { id: 'secret-id', label }],
    links: [
      links[0],
      { from: 'rent', to: 'secret-id', weight: 3, origin: 'stated', evidence },
      { from: 'secret-id', to: 'support', weight: -2 },
    ],
    ...more,
  });
}

const crowd = (town, count, weight = -2) =>
  Array.from({ length: count }, (_, index) => person(`who-${town}-${index}`, weight, { attributes: { town } }));

describe('a study with one unusual person', () => {
  let study: ReturnType<typeof openStudy>;
  beforeAll(async () => {
    const teller = storyteller('who-rare', `my divorce ${MARKUP}`, { attributes: { town: 'Hamlet' } });
    study = await studyOf([...crowd('City', 8, -3), ...crowd('Borough', 6), teller]);
  });
  const PRIVATE = ['who-', 'words of', 'my divorce', 'Hamlet', 'agents.jsonl'];

  test('the full report shows the person with a longer path of their own, not the one who moved furthest', async () => {
    const { trace, simulation, html } = await report(study, setting('rent'));
    expect(simulation.moved.furthest[0].person).not.toBe('who-rare');
    expect(trace.person).toBe('who-rare');
    expect(PRIVATE.filter((text) => !bytesOf(html).includes(text))).toEqual([]);
  });

  test('markup stays text, and the page needs nothing else', async () => {
    const { html } = await report(study, setting('rent'));
    const { document } = parseHTML(html);
    expect(html).not.toContain('<script');
    expect(document.querySelector('blockquote').textContent).toContain(MARKUP);
    expect(document.querySelectorAll('[src], link, [href]:not([href^="data:"])').length).toBe(0);
    expect(document.querySelectorAll('a[download]').length).toBe(2 * document.querySelectorAll('figure').length);
  });

  test.each(['rent', 'secret-id', 'policy'])(
    'a public report on %s holds no quote, person, rare label or small cell',
    async (concept) => {
      const bytes = bytesOf((await report(study, setting(concept), { public: true })).html);
      expect([...PRIVATE, 'secret-id'].filter((text) => bytes.includes(text))).toEqual([]);
      expect(bytes).toContain('City');
      // With Borough shown too, Hamlet's one person could be worked out from the total.
      expect(bytes).not.toContain('Borough');
      expect(bytes).not.toMatch(/\b(1 person|[234] people|n = [1-4])\b/);
      expect(bytes).toContain('not validated against people');
    },
  );

  test('a public report is refused for a scenario that singles out a small group', async () => {
    await expect(report(study, setting('rent', { town: 'Hamlet' }), { public: true })).rejects.toThrow(
      /5 source people/,
    );
  });

  test('human answers replace the warning that nothing is validated', async () => {
    const answers = [...study.agents()].map(({ id }, index) => ({
      person: id,
      question: 'support',
      min: 0,
      max: 1,
      answer: index % 2,
    }));
    const { html } = await report(study, setting('rent'), { answers, resamples: 0 });
    expect(html).toContain('15 held-out answers');
    expect(html).not.toContain('not validated against people');
  });
});

test('copies of one person count as one in a public report', async () => {
  const copies = Array.from({ length: 9 }, (_, index) =>
    storyteller(`copy-${index}`, 'my divorce', {
      attributes: { town: 'Hamlet' },
      derived: { kind: 'resampled', from: 'one' },
    }),
  );
  const { html } = await report(await studyOf([...crowd('City', 6), ...copies]), setting('rent'), { public: true });
  expect(bytesOf(html)).not.toMatch(/my divorce|Hamlet/);
});

test('the methods appendix is written from what was built and run', async () => {
  const folder = scratch({
    'maps.csv': 'person,cause,effect,weight\nann,rent,anger,0.5\nbo,rent,anger,1\nbo,rent,debt,\n,rent,anger,1',
  });
  const { rejected } = await build(folder, [join(folder, 'maps.csv')], { matcher: 'words' });
  const study = open[open.push(openStudy(folder)) - 1];
  const { html } = await report(study, setting('rent'), { outcome: 'anger', seed: 77, resamples: 40 });
  const appendix = parseHTML(html).document.querySelector('section:last-of-type').textContent;
  const facts = [
    `maps.csv: ${4 - rejected.length} of 4 kept`,
    `in building: ${rejected.length}.`,
    '100.0% drawn',
    '40 resamples',
    'Seed: 77',
    'same weight',
  ];
  expect(rejected.length).toBeGreaterThan(0);
  expect(facts.filter((fact) => !appendix.includes(fact))).toEqual([]);
});
