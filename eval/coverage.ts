/**
 * How often 95% intervals cover a planted effect. People are drawn from a made-up population whose mean effect is
 * worked out here by hand, and each sample is simulated as it is, raked, and grown.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomLcg } from 'd3';
import { type AgentInput, build, openStudy, populate, rake, simulate } from '../src/index.js';

const TRIALS = Number(process.argv[2] ?? 400);
const GROWN = 300;
/** Renters are half of those sampled, but 30% of the population, and they care more about rent. */
const RENTERS = { sampled: 0.5, population: 0.3 };
const CARE = { renter: [1.5, 4], owner: [0, 2.5] };
const OTHER_REASONS = ['parking', 'views', 'quiet', 'gardens'];
const MARGINS = [
  { attribute: 'tenure', level: 'renter', share: RENTERS.population },
  { attribute: 'tenure', level: 'owner', share: 1 - RENTERS.population },
];

const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

function personOf(id: string, random: () => number): AgentInput {
  const tenure = random() < RENTERS.sampled ? 'renter' : 'owner';
  const [least, most] = CARE[tenure];
  const other = OTHER_REASONS[Math.floor(random() * OTHER_REASONS.length)];
  const kinds = { upzoning: 'policy', rent: 'cost', [other]: 'value', support: 'stance' };
  return {
    id,
    attributes: { tenure },
    stances: ['support'],
    assume: { upzoning: 'high' },
    concepts: Object.entries(kinds).map(([name, kind]) => ({ id: name, kind })),
    links: [
      { from: 'upzoning', to: 'rent', weight: -2 },
      { from: 'rent', to: 'support', weight: -(least + random() * (most - least)) },
      { from: 'upzoning', to: other, weight: -2 },
      { from: other, to: 'support', weight: 1 },
    ],
  };
}

/** The mean effect of high rents on support, by the midpoint rule over how much people care. */
function plantedEffect(renters: number): number {
  const high = sigmoid(-1);
  const support = (pull: number): number => high * sigmoid(pull + 0.5) + (1 - high) * sigmoid(pull - 0.5);
  const meanOver = ([least, most]: number[]): number => {
    const cares = Array.from({ length: 1000 }, (_, step) => least + ((step + 0.5) / 1000) * (most - least));
    return cares.reduce((total, care) => total + (1 - high) * (support(-care / 2) - support(care / 2)), 0) / 1000;
  };
  return renters * meanOver(CARE.renter) + (1 - renters) * meanOver(CARE.owner);
}

async function intervalsOf(folder: string, people: number, seed: number): Promise<Record<string, [number[], number]>> {
  const random = randomLcg(seed * 7919 + people);
  const agents = Array.from({ length: people }, (_, index) => JSON.stringify(personOf(`p${index}`, random)));
  const [file, source, grown] = ['agents.jsonl', 'source', 'grown'].map((name) => join(folder, name));
  writeFileSync(file, agents.join('\n'));
  await build(source, [file], { matcher: 'none' });
  const run = async (directory: string, margins?: typeof MARGINS): Promise<number[][]> => {
    const study = openStudy(directory);
    try {
      if (margins) await rake(study, margins);
      const scenario = { operations: [{ op: 'do' as const, concept: 'rent', value: 'high' as const }] };
      const { interval, groups } = await simulate(study, scenario, { seed, by: 'tenure' });
      return [interval ?? [], groups.find(({ level }) => level === 'renter')?.interval ?? []];
    } finally {
      study.close();
    }
  };
  const [plain, renters] = await run(source);
  const [raked] = await run(source, MARGINS);
  await populate(source, grown, { size: GROWN, seed });
  const [afterGrowing] = await run(grown);
  return {
    'as sampled': [plain, plantedEffect(RENTERS.sampled)],
    'renters only': [renters, plantedEffect(1)],
    raked: [raked, plantedEffect(RENTERS.population)],
    [`raked and grown to ${GROWN}`]: [afterGrowing, plantedEffect(RENTERS.population)],
  };
}

for (const people of [15, 30]) {
  const tallies = new Map<string, { covered: number; width: number }>();
  for (let seed = 1; seed <= TRIALS; seed++) {
    const folder = mkdtempSync(join(tmpdir(), 'minds-coverage-'));
    const results = await intervalsOf(folder, people, seed).finally(() => rmSync(folder, { recursive: true }));
    for (const [name, [[low, high], planted]] of Object.entries(results)) {
      const { covered, width } = tallies.get(name) ?? { covered: 0, width: 0 };
      tallies.set(name, { covered: covered + Number(low <= planted && planted <= high), width: width + high - low });
    }
  }
  console.log(`${people} people, ${TRIALS} samples`);
  for (const [name, { covered, width }] of tallies)
    console.log(
      `  ${((100 * covered) / TRIALS).toFixed(1)}% covered, ${((100 * width) / TRIALS).toFixed(1)} points wide: ${name}`,
    );
}
