import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { beforeAll, describe, expect, test } from 'vitest';
import { build, openStudy, simulate, trace } from '../../src/index.js';
import { agent, doing, jsonLines } from '../support/arrows.js';
import { minds, mindsJson, scratch } from '../support/minds.js';
import { dataPath, describeWithData } from '../support/shared-data.js';

describe('the demo', () => {
  const folder = scratch();
  const inStudy = (...words) => mindsJson(folder, [...words, '--study', 'minds-demo']);
  let run = {};
  beforeAll(async () => {
    run = await minds(folder, ['demo'], {
      env: { HF_HUB_OFFLINE: '1', HF_HUB_CACHE: scratch(), OPENAI_API_KEY: 'unused' },
    });
  });

  test('runs with no network, and says how it read and matched', () => {
    expect(run.status).toBe(0);
    expect(run.stdout).toMatch(/offline reader/);
    expect(run.stderr).toMatch(/matched by their words/);
    expect(readFileSync(join(folder, 'minds-demo/report.html'), 'utf8')).toMatch(/<svg/);
  });

  test('every stated link quotes its transcript at its offsets, and an export reads back unchanged', async () => {
    await inStudy('export', '--format', 'agents', '--out', 'a.jsonl');
    const text = readFileSync(join(folder, 'a.jsonl'), 'utf8');
    const agents = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const stated = agents.flatMap(({ links }) => links).filter(({ origin }) => origin === 'stated');
    expect(stated.length).toBeGreaterThan(100);
    for (const { source, quote, start, end } of stated.map(({ evidence }) => evidence[0])) {
      expect(readFileSync(join('agents/riverton/interviews', source), 'utf8').slice(start, end)).toBe(quote);
    }
    await mindsJson(folder, ['build', 'a.jsonl', '--study', 'copy']);
    await mindsJson(folder, ['export', '--format', 'agents', '--out', 'b.jsonl', '--study', 'copy']);
    expect(
      readFileSync(join(folder, 'b.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(agents);
  });

  test('simulate, its rows and trace agree, on one thread or two', async () => {
    const words = ['simulate', '--do', 'Rent=high', '--by', 'tenure', '--per-agent', 'rows.csv'];
    const result = await inStudy(...words, '--threads', '1');
    expect(await inStudy(...words, '--threads', '2')).toEqual(result);
    const [header, ...rows] = readFileSync(join(folder, 'rows.csv'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    expect(header).toEqual(['person', 'baseline', 'scenario', 'effect', 'method']);
    expect(rows).toHaveLength(result.people);
    const { person } = result.moved.furthest[0];
    expect((await inStudy('trace', person, '--do', 'rent=high')).effect).toBe(
      Number(rows.find((row) => row[0] === person)[3]),
    );
  });

  test.each(readdirSync('agents/riverton/scenarios'))('the scenario %s moves someone', async (file) => {
    const { moved } = await inStudy('simulate', '--scenario', file.replace('.yaml', ''), '--resamples', '0');
    expect(moved.up + moved.down).toBeGreaterThan(0);
  });
});

describe('bad input exits 2, names the place, and leaves the study as it was', () => {
  const good = jsonLines([agent('p1', 'rent -> support -2')]);
  const other = jsonLines([agent('p2', 'tax -> support 1')]);
  const folder = scratch({
    'good.jsonl': good,
    'columns.csv': 'person,words\np1,hello\n',
    'empty.txt': '',
    'broken.jsonl': `${other}{"id": "p3", \n`,
    'infinite.jsonl': other + good.replace('-2', '1e999'),
    'dangling.jsonl': good.replace('"from":"rent"', '"from":"rant"'),
    'future.jsonl': good.replace('{', '{"format":9,'),
    'links.csv': 'person,cause,effect,weight\np1,a,b,0.5\np1,b,c,lots\n',
  });
  const snapshot = () => {
    const study = openStudy(folder);
    const state = [[...study.agents()], study.profile(), readFileSync(join(folder, 'study.yaml'), 'utf8')];
    study.close();
    return state;
  };
  beforeAll(() => build(folder, [join(folder, 'good.jsonl')]));

  test.each([
    ['build columns.csv --topic rents', /columns.csv:1: there is no "text" column/],
    ['build empty.txt', /empty.txt: the file is empty/],
    ['build absent.csv', /absent.csv: there is no such file/],
    ['build broken.jsonl --topic rents', /broken.jsonl:2: .*not valid JSON/],
    ['build infinite.jsonl', /infinite.jsonl:2: links\[0\].weight must be a finite number/],
    ['build dangling.jsonl', /dangling.jsonl:1: .*"rant"/],
    ['build future.jsonl', /future.jsonl:1: .*newer version/],
    ['build links.csv', /links.csv:3: .*"lots"/],
    ['simulate --do rnet=high', /unknown concept "rnet". Nearest: "rent"/],
    ['simulate --do rent=soaring', /"soaring" is not high, low/],
    ['simulate --resamples many', /whole number/],
    ['trace p9 --do rent=low', /unknown person "p9"/],
  ])('%s', async (command, message) => {
    const before = snapshot();
    const { status, stderr, stdout } = await minds(folder, command.split(' '));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(snapshot()).toEqual(before);
  });

  test('a failed first build leaves no study behind', async () => {
    await expect(build(join(folder, 'new/study'), [join(folder, 'broken.jsonl')])).rejects.toThrow(/broken.jsonl:2/);
    expect(existsSync(join(folder, 'new'))).toBe(false);
  });

  test('a study from a newer version is refused untouched', async () => {
    const [newer, file] = [join(folder, 'newer'), join(folder, 'newer/study.sqlite')];
    await build(newer, [join(folder, 'good.jsonl')]);
    const database = new DatabaseSync(file);
    database.exec('PRAGMA user_version = 99');
    database.close();
    const bytes = readFileSync(file);
    await expect(build(newer, [join(folder, 'good.jsonl')])).rejects.toThrow(/study.sqlite: .*newer version/);
    expect(readFileSync(file).equals(bytes)).toBe(true);
    writeFileSync(join(newer, 'study.yaml'), 'format: 2\n');
    expect(() => openStudy(newer)).toThrow(/study.yaml: .*newer version/);
  });
});

describeWithData("stakeholders' maps", () => {
  test('all links are kept, traces add up, and the order of rows changes nothing', async () => {
    const [header, ...rows] = readFileSync(dataPath('salinization/edges.csv'), 'utf8').trim().split('\n');
    const mixed = rows.map((_, index) => rows[(index * 331) % rows.length]);
    const scenario = { ...doing('A:Winter.BMP', 'high'), outcome: 'Salinization.Watershed' };
    const results = [];
    for (const order of [rows, mixed]) {
      const folder = scratch({ 'edges.csv': [header, ...order].join('\n') });
      expect(await build(folder, [join(folder, 'edges.csv')])).toMatchObject({ people: 30, links: 998, rejected: [] });
      const study = openStudy(folder);
      const people = [];
      const result = await simulate(study, scenario, { resamples: 20, onPerson: (row) => people.push(row) });
      for (const { person, effect } of order === rows ? people : []) {
        const { paths, remainder } = trace(study, person, scenario);
        expect(paths.reduce((total, path) => total + path.contribution, remainder)).toBeCloseTo(effect, 12);
        expect(Math.abs(remainder), person).toBeLessThan(0.02);
      }
      results.push([result, people]);
      study.close();
    }
    expect(results[1]).toEqual(results[0]);
    expect(results[0][0].interval[1]).toBeLessThan(0);
  });
});
