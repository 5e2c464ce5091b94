import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { range } from '../../../src/core/collections.js';
import { randomStream } from '../../../src/core/random.js';
import { sigmoid } from '../../../src/core/statistics.js';
import { build, editLink, populationOf, rake, simulate, weighting } from '../../../src/index.js';
import { rakePeople, rakingFactor } from '../../../src/population/raking/raking.js';
import { agent, doing, jsonLines } from '../../support/arrows.js';
import { marginsOf, studyOf } from '../../support/reasoners.js';

const person = (id, tenure, care, fields = {}) =>
  agent(id, `rent -> support ${care}`, { attributes: { tenure }, ...fields });
const PEOPLE = range(10).map((index) =>
  index < 8 ? person(`p${index}`, 'owner', -1) : person(`p${index}`, 'renter', -4),
);
const HALVES = marginsOf({ Tenure: { Owner: 0.5, renter: 0.5 } });
const RENT = doing('rent', 'high');
const effectOf = (care) => sigmoid(care / 2) - 0.5;
const weightsIn = (study) => [...study.agents()].map(({ weight }) => Number(weight.toFixed(9)));

describe('raking a study', () => {
  it('weights every result, and reports the design effect and effective n', async () => {
    const { study } = await studyOf(PEOPLE);
    const result = await rake(study, HALVES);
    expect(weightsIn(study)).toEqual([...Array(8).fill(0.625), 2.5, 2.5]);
    expect(result.margins[1]).toMatchObject({ people: 2, before: 0.2, target: 0.5, achieved: 0.5 });
    expect(result.effectivePeople).toBeCloseTo(6.4, 9);
    expect(result.designEffect).toBeCloseTo(1.5625, 9);
    expect((await simulate(study, RENT)).effect).toBeCloseTo((effectOf(-1) + effectOf(-4)) / 2, 12);
  });

  it('rakes each resample again: when the margin decides the effect, no doubt is left', async () => {
    const bystander = agent('z', 'a -> b 1', { attributes: { tenure: 'other' } });
    const { study } = await studyOf([...PEOPLE, bystander]);
    const width = async () => (await simulate(study, RENT)).interval.reduce((low, high) => high - low);
    expect(await width()).toBeGreaterThan(0.1);
    await rake(study, marginsOf({ tenure: { owner: 0.4, renter: 0.4, other: 0.2 } }), { trim: null });
    expect(await width()).toBeLessThan(1e-9);
  });

  it('follows edits and new people, never compounds, and can be cleared', async () => {
    const { study, at } = await studyOf(PEOPLE);
    await rake(study, marginsOf({ tenure: { owner: 1, renter: 0 } }));
    await rake(study, HALVES);
    await editLink(study, { person: 'p9', from: 'rent', to: 'support', action: 'flip' });
    writeFileSync(at('more.jsonl'), jsonLines([person('q', 'renter', -4, { weight: 6 })]));
    await build(study.directory, [at('more.jsonl')]);
    await rake(study, marginsOf({ tenure: { owner: 0.75, renter: 0.25 } }));
    writeFileSync(at('more.jsonl'), jsonLines([person('q', 'renter', -4, { weight: 2 })]));
    await build(study.directory, [at('more.jsonl')]);
    expect(weightsIn(study)).toEqual([...Array(8).fill(1.125), 0.75, 0.75, 1.5]);
    expect((await rake(study, null)).margins).toEqual([]);
    expect(weightsIn(study)).toEqual([...Array(10).fill(1), 2]);
  });

  it('says in every simulation that trimming left a margin unmet', async () => {
    const { study } = await studyOf(PEOPLE);
    const { margins, trimmed } = await rake(study, HALVES, { trim: 2 });
    expect([margins[1].achieved, trimmed]).toEqual([expect.closeTo(0.4, 9), 2]);
    expect((await simulate(study, RENT)).warnings.join()).toMatch(/margins are not met.*trimmed at 2/);
  });

  it.each([
    ['tenure,owner,0.5\ntenure,renter,0.4', /m.csv:2: the shares of "tenure" sum to 0.9, not 1/],
    ['tenure,owner,1\ntenure,renter,-0.2', /m.csv:3: .*"renter" is negative/],
    ['tenure,owner,half', /m.csv:2: the share "half" is not a number/],
    ['tenure,owner,0.5\ntenure,Owner,0.5', /m.csv:3: tenure "Owner" is listed twice/],
    ['tenure,owner,50%\ntenure,renter,30%\ntenure,lodger,20%', /m.csv:4: nobody has tenure "lodger"/],
    ['tenur,owner,1', /m.csv:2: unknown attribute "tenur". Nearest: "tenure"/],
  ])('refuses %j by its line, and leaves the weights alone', async (rows, message) => {
    const { study, at } = await studyOf(PEOPLE, { 'm.csv': `attribute,level,share\n${rows}\n` });
    await rake(study, HALVES);
    await expect(rake(study, at('m.csv'))).rejects.toThrow(message);
    expect((await weighting(study)).effectivePeople).toBeCloseTo(6.4, 9);
  });

  it('flags or suppresses a small subgroup', async () => {
    const { study } = await studyOf(PEOPLE);
    expect((await simulate(study, RENT, { by: 'tenure' })).groups.map(({ small }) => small)).toEqual([false, true]);
    const { groups, suppressed } = await simulate(study, RENT, { by: 'tenure', suppressSmall: true });
    expect([groups.map(({ level }) => level), suppressed]).toEqual([['owner'], ['renter']]);
  });
});

describe('95% intervals', () => {
  // Care is uniform, so the mean of sigmoid(care / 2) has a closed form.
  const planted = (low, high) =>
    (2 * Math.log((1 + Math.exp(high / 2)) / (1 + Math.exp(low / 2)))) / (high - low) - 0.5;
  const levels = [
    { level: 'owner', share: 0.7 },
    { level: 'renter', share: 0.3 },
  ];

  function raked(population) {
    const raking = rakePeople(population.agents(), { margins: [{ attribute: 'tenure', levels }], trim: 5 });
    const reweighted = populationOf(
      [...population.agents()].map((one) => ({ ...one, weight: rakingFactor(raking, one.attributes) })),
    );
    return { ...reweighted, profile: () => ({ ...reweighted.profile(), raking }) };
  }

  it.each([
    ['as sampled', 0.5, (population) => population],
    ['raked', 0.7, raked],
  ])('cover a planted effect 90 to 98 times in 100, %s', async (_, owners, weigh) => {
    const truth = owners * planted(-2, 1) + (1 - owners) * planted(-5, -2);
    const random = randomStream(1);
    let covered = 0;
    for (const seed of range(300)) {
      const people = range(30).map((index) =>
        random() < 0.5
          ? person(`p${index}`, 'owner', 3 * random() - 2)
          : person(`p${index}`, 'renter', 3 * random() - 5),
      );
      const [low, high] = (await simulate(weigh(populationOf(people)), RENT, { seed, resamples: 100 })).interval;
      covered += Number(low <= truth && truth <= high) / 300;
    }
    expect(covered).toBeGreaterThanOrEqual(0.9);
    expect(covered).toBeLessThanOrEqual(0.98);
  });
});
