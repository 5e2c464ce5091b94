import { describe, expect, it } from 'vitest';
import { range } from '../../../src/core/collections.js';
import { build, editLink, simulate, trace, transfer, undoTransfer } from '../../../src/index.js';
import { doing } from '../../support/arrows.js';
import { scratch } from '../../support/minds.js';
import { completion, mockEndpoint } from '../../support/mock-endpoint.js';
import { opened, reasoner, studyOf } from '../../support/reasoners.js';

const RELIEF = 'upzoning -> rent -2, rent -> support -2';
const JEOPARDY = 'upzoning -> parking -3, parking -> support 1';
const SPEAKERS = [
  reasoner('d1', `${RELIEF}, cameras -> crime -1, crime -> approval -1`),
  reasoner('d2', 'cameras -> privacy -1, privacy -> approval 2'),
  reasoner('d3', 'cameras -> crime -1, crime -> approval -1'),
];
const borrowed = (study, id) => study.agent(id).links.filter(({ origin }) => origin === 'borrowed');
const arrows = (links) => links.map(({ from, to, weight }) => `${from} -> ${to} ${weight}`).join(', ');

describe('transfer to a topic', () => {
  it("binds each person's own motif, at their own strengths, to the donors' concepts", async () => {
    const { study } = await studyOf([...SPEAKERS, reasoner('a', RELIEF), reasoner('b', JEOPARDY)]);
    await transfer(study, { topic: 'Cameras' });
    expect(arrows(borrowed(study, 'a'))).toBe('cameras -> crime -2, crime -> approval -2');
    expect(arrows(borrowed(study, 'b'))).toBe('cameras -> privacy -3, privacy -> approval 1');
    for (const link of borrowed(study, 'a')) expect(link).toMatchObject({ donors: ['d1', 'd3'], evidence: [] });
    expect(JSON.stringify(study.agent('a'))).not.toContain('words of d');
    expect(borrowed(study, 'd2')).toEqual([]);
  });

  it('vanishes under own-only, value links too, and is undone exactly', async () => {
    const { study } = await studyOf([...SPEAKERS, reasoner('a', RELIEF)]);
    const before = [...study.agents()];
    await transfer(study, { topic: 'cameras' });
    const effect = (ownOnly) => trace(study, 'a', doing('crime', 'high'), { outcome: 'approval', ownOnly }).effect;
    expect(effect(false)).toBeLessThan(-0.2);
    expect(() => effect(true)).toThrow(/does not hold the outcome "approval"/);
    expect((await transfer(study, { topic: 'cameras' })).borrowers).toEqual([]);
    expect(await undoTransfer(study)).toEqual({ people: ['a'] });
    expect([...study.agents()]).toEqual(before);
  });

  it("says when someone had to take other people's motifs", async () => {
    const { study } = await studyOf([...SPEAKERS, reasoner('a', 'noise -> jobs -1')]);
    expect((await transfer(study, { topic: 'cameras' })).warnings.join()).toMatch(/1 person no motif of their own/);
    expect(study.agent('a').stances).toEqual(['approval']);
  });

  it('asks a model once for each distinct motif, however many people use it', async () => {
    const mock = await mockEndpoint(({ body }) =>
      completion({
        fillings: [body.messages[0].content.includes('Relief') ? { burden: 'congestion' } : { good: 'trade' }],
      }),
    );
    const { study } = await studyOf(range(40).map((index) => reasoner(`p${index}`, index % 2 ? RELIEF : JEOPARDY)));
    const result = await transfer(study, { topic: 'road tolls', model: { name: 'mock', baseUrl: mock.baseUrl } });
    expect(result.borrowers).toHaveLength(40);
    expect(mock.calls).toHaveLength(2);
    expect(JSON.stringify(mock.calls)).not.toContain('words of');
    expect(arrows(borrowed(study, 'p1'))).toBe('road-tolls -> congestion -2, congestion -> support-for-road-tolls -2');
    expect((await simulate(study, doing('congestion', 'high'), { outcome: 'support-for-road-tolls' })).reached).toBe(
      20,
    );
  });

  it('refuses, offline, a topic that has no concepts, and an unknown person', async () => {
    const { study } = await studyOf(SPEAKERS);
    await expect(transfer(study, { topic: 'sugar tax' })).rejects.toThrow(/no concepts to bind to.*--model/);
    await expect(transfer(study, { people: ['d9'] })).rejects.toThrow(/unknown person "d9"/);
  });
});

describe('filling gaps', () => {
  const camp = (name, arrowsOf, count) => range(count).map((index) => reasoner(`${name}${index}`, arrowsOf));

  it('follows similar people against the majority, and brings the value link along', async () => {
    const { study } = await studyOf([
      reasoner('me', JEOPARDY),
      ...camp('like', `${JEOPARDY}, upzoning -> noise 1, noise -> support -1`, 3),
      ...camp('unlike', RELIEF, 6),
    ]);
    await transfer(study, { people: ['me'], links: 1 });
    expect(arrows(borrowed(study, 'me'))).toBe('upzoning -> noise 1, noise -> support -1');
    expect(borrowed(study, 'me')[0].donors).toEqual(['like0', 'like1', 'like2']);
  });

  it('neither overrides a denial nor values what the person denies will follow', async () => {
    const { study } = await studyOf([
      reasoner('me', `${JEOPARDY}, upzoning -> rent 0`),
      ...camp('d', `${JEOPARDY}, ${RELIEF}`, 4),
    ]);
    expect((await transfer(study, { minScore: 0 })).borrowers).toEqual([]);
  });

  it('survives a rebuild, and leaves out a link that the researcher rejected', async () => {
    const rows = range(4).flatMap((index) => [`p${index},a,b,0.5`, ...(index > 0 ? [`p${index},b,c,-0.5`] : [])]);
    const folder = scratch({ 'links.csv': ['person,cause,effect,weight', ...rows].join('\n') });
    await build(`${folder}/study`, [`${folder}/links.csv`], { matcher: 'words' });
    const study = opened(`${folder}/study`);
    await transfer(study);
    await build(study.directory, []);
    expect(arrows(borrowed(study, 'p0'))).toBe('b -> c -2');
    await editLink(study, { person: 'p0', from: 'b', to: 'c', action: 'reject' });
    expect((await transfer(study)).borrowers).toEqual([]);
  });
});
