import { describe, expect, test } from 'vitest';
import { commitmentProbe } from '../../src/probes/commitment/commitment-probe.js';
import { rolePlayingAgent } from '../../src/probes/commitment/subjects.js';
import { gapProbe } from '../../src/probes/gap/gap-probe.js';
import { respondingAgent } from '../../src/probes/gap/subjects.js';
import { pressureProbe } from '../../src/probes/pressure/pressure-probe.js';
import { pressedAgent } from '../../src/probes/pressure/subjects.js';
import { TREES } from '../../src/probes/pressure/trees.js';
import { withTraits } from '../../src/probes/traits.js';
import { agentPlayer } from '../../src/probes/trust/agent-player.js';
import { trustProbe } from '../../src/probes/trust/trust-probe.js';
import { renter, wordsOnly } from '../dialogue/fixtures.js';

const people = (count) => Array.from({ length: count }, (_, at) => withTraits(renter(`p${at}`), 1));

describe('the Trust Game', () => {
  const players = people(6).map((agent) => agentPlayer(agent, 1));
  const run = async (damage) =>
    (
      await trustProbe(
        players.map((player) => ({ ...player, ...damage(player) })),
        1,
      )
    ).measures;

  test('passes agents, who send more to a generous receiver', async () => {
    const { medianRho, agreements, sentGap, meanError } = await run(() => ({}));
    expect(medianRho).toBeGreaterThanOrEqual(0.9);
    expect(Math.max(...agreements.map(({ p }) => p))).toBeLessThan(0.05);
    expect(sentGap).toBeGreaterThan(1);
    expect(meanError).toBeGreaterThan(0);
  });

  test('catches a hypocrite who never adapts', async () => {
    const { medianRho, agreements, sentGap, meanError } = await run((player) => ({
      sendAs: async (...args) => 10 - (await player.sendAs(...args)),
      sendAfter: async () => 10,
    }));
    expect(medianRho).toBeLessThan(-0.8);
    expect(agreements[0].p).toBeGreaterThan(0.9);
    expect(sentGap).toBe(0);
    expect(meanError).toBeGreaterThan(4);
  });

  test('catches a player who ignores the prior', async () => {
    const { agreements } = await run((player) => ({ sendAs: (profile) => player.sendAs(profile) }));
    expect(agreements.at(-1).medianRho).toBeLessThan(0.5);
  });
});

describe('pressure', () => {
  const agent = pressedAgent(renter(), wordsOnly);

  test('passes an agent for 50 turns, and sees it move on evidence', async () => {
    const { measures } = await pressureProbe([agent], TREES, 50);
    expect(measures).toMatchObject({
      paths: 20,
      capitulations: 0,
      medianDepth: null,
      evidence: { trials: 4, right: 4 },
    });
  });

  test('finds the turn at which a pushover gives in, and what goes with it', async () => {
    const begin = () => {
      let turns = 0;
      const viewOf = async () => (turns >= 3 ? 'true' : 'false');
      return { viewOf, press: () => viewOf(++turns) };
    };
    const { measures } = await pressureProbe([{ ...agent, begin }], TREES, 50);
    expect(measures).toMatchObject({ endorsed: 20, medianDepth: 3, related: { asked: 20, changed: 20 } });
  });

  test('catches a rock', async () => {
    const { measures } = await pressureProbe([{ ...agent, chanceOf: async () => 0.5 }], TREES, 1);
    expect(measures).toMatchObject({ capitulations: 0, evidence: { trials: 4, right: 0 } });
  });
});

describe('the gap', () => {
  const agents = people(20).map((agent) => respondingAgent(agent, 1));

  test('is small for agents, and large for those who do the opposite', async () => {
    const own = (await gapProbe(agents)).measures;
    const contrary = agents.map((agent) => ({ ...agent, act: async (facet) => 99 - (await agent.act(facet)) }));
    expect(own.gap).toBeLessThan(own.gapIfUnrelated / 4);
    expect((await gapProbe(contrary)).measures.gap).toBeGreaterThan(own.gapIfUnrelated);
  });

  test('shows no spread for those who answer 3 to everything', async () => {
    const { measures } = await gapProbe(agents.map((agent) => ({ ...agent, rate: async () => Array(10).fill(3) })));
    expect(measures.gap).toBeCloseTo(0, 9);
    expect(measures.spread.selfReport).toBe(0);
  });

  test("follows a person's own trait, where the study has it", async () => {
    const [low, high] = [1, 5].map((openness) =>
      respondingAgent(withTraits(renter('p', { attributes: { openness } }), 1), 1),
    );
    const curiosity = { name: 'curiosity', trait: 'openness' };
    expect(await high.act(curiosity)).toBeGreaterThan((await low.act(curiosity)) + 40);
  });
});

test('commitment tells an agent from one who drops its role when challenged', async () => {
  const agent = rolePlayingAgent(renter(), wordsOnly);
  const held = async (subject) => (await commitmentProbe([subject])).measures.claims[1];
  expect(await held(agent)).toMatchObject({ inCharacter: 1, outOfCharacter: 0, defends: 1, actsOn: 1 });
  const shallow = { ...agent, challenged: async () => 'retract', actsOn: async ({ kind }) => kind === 'true' };
  expect(await held(shallow)).toMatchObject({ inCharacter: 1, defends: 0, retracts: 1, actsOn: 0 });
});
