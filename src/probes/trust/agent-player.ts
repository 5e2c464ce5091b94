import { range } from '../../core/collections.js';
import { mean, sum } from '../../core/statistics.js';
import { beliefIn, setting } from '../../dialogue/ask-graph.js';
import { choose } from '../../dialogue/decide.js';
import { weighEvidence } from '../../dialogue/weigh-evidence.js';
import type { Agent } from '../../network/agent.js';
import { assumedLink, graft, graftBoth, probeId } from '../graft.js';
import { ranksOf } from '../statistics.js';
import { ATTRIBUTES, ENDOWMENT, LEVELS, type Player, type Prior, ROUNDS } from './game.js';

const [TRUSTING, FAIR, SENDING, REPAID, GENEROUS] = ['trusting', 'fair receiver', 'sending', 'repaid', 'generous'].map(
  probeId,
);
/** Assumed, and the same for everyone: the order of each attribute's levels, and how much the attribute matters. */
const ORDER: Prior = [
  [3, 1, 4, 2],
  [2, 4, 1, 3],
  [1, 3, 2, 4],
  [4, 2, 3, 1],
];
const IMPORTANCE = [2, 1.6, 1.8, 1.4];
const PER_RANK = 1.5;
const NOISE = 0.1;
/** How far one round is trusted as a sign of what the receiver is like. */
const TRUST_IN_ROUND = 0.35;

const levelId = (attribute: number, level: number): string => probeId(ATTRIBUTES[attribute].levels[level]);

/** Money kept has diminishing worth, and a fair receiver hands back twice what was sent. */
const SENDING_DECISION = {
  options: range(ENDOWMENT + 1).map((sent) => {
    const kept = ENDOWMENT - sent;
    return { id: String(sent), level: sent / ENDOWMENT, payoff: 2 * kept - kept ** 2 / ENDOWMENT };
  }),
  utilities: { [REPAID]: 2 * ENDOWMENT },
};

/** level -> attribute -> trusting -> fair receiver, which leads both to being repaid and to being thought generous. */
function withGame(person: Agent, prior: Prior): Agent {
  const levels = prior.flatMap((amounts, attribute) =>
    ranksOf(amounts).map((rank, level) =>
      assumedLink(levelId(attribute, level), probeId(ATTRIBUTES[attribute].name), PER_RANK * (rank - (LEVELS + 1) / 2)),
    ),
  );
  const factors = ATTRIBUTES.map(({ name }, at) => assumedLink(probeId(name), TRUSTING, IMPORTANCE[at]));
  const ids = [...[...levels, ...factors].map(({ from }) => from), TRUSTING, FAIR, GENEROUS];
  const chain = [
    assumedLink('agreeableness', TRUSTING, 3),
    assumedLink(TRUSTING, FAIR, 5),
    assumedLink(FAIR, GENEROUS, 6),
  ];
  const concepts = [...ids.map((id) => ({ id, bias: 0 })), { id: SENDING, bias: 0, decision: SENDING_DECISION }];
  const agent = graftBoth(graft(person, concepts, [...levels, ...factors, ...chain]), REPAID, [SENDING, FAIR]);
  return { ...agent, assume: { ...agent.assume, ...Object.fromEntries(levels.map(({ from }) => [from, 'low'])) } };
}

function afterRound(agent: Agent, sent: number, returned: number): Agent {
  if (sent === 0) return agent;
  return weighEvidence(agent, { concept: FAIR, direction: returned >= sent ? 1 : -1, trust: TRUST_IN_ROUND }).agent;
}

/** What it states are beliefs read from the graph. What it sends maximises expected utility. Neither sees the other. */
export function agentPlayer(person: Agent, seed: number): Player {
  const agent = withGame(person, ORDER);
  const byLevel = (attribute: number, concept: string): number[] =>
    range(LEVELS).map((level) =>
      beliefIn(agent, concept, [setting(levelId(attribute, level), 'high'), setting(SENDING, 'high')]),
    );
  const means = ATTRIBUTES.map((_, attribute) => byLevel(attribute, GENEROUS).map((belief) => ENDOWMENT * belief));
  const variances = means.map((amounts) => mean(amounts.map((amount) => (amount - mean(amounts)) ** 2)));
  const send = (sender: Agent, occasion: unknown): number =>
    Number(choose(sender, { decision: SENDING, noise: NOISE, seed, occasion: JSON.stringify(occasion) }).chosen);
  return {
    rank: async (attribute, withRules) => byLevel(attribute, withRules ? REPAID : TRUSTING),
    // People of one level are expected to differ by their other attributes.
    estimate: async (attribute) => ({
      means: means[attribute],
      sds: range(LEVELS).map(() => Math.sqrt(sum(variances) - variances[attribute])),
    }),
    async sendAs(profile, prior) {
      const game = prior ? withGame(person, prior) : agent;
      const levels = Object.fromEntries(
        profile.map((level, attribute) => [levelId(attribute, level), 'high' as const]),
      );
      return send({ ...game, assume: { ...game.assume, ...levels } }, [profile, prior]);
    },
    async forecast(cap) {
      let imagined = agent;
      return range(ROUNDS).map(() => {
        const expected = ENDOWMENT * beliefIn(imagined, GENEROUS);
        imagined = afterRound(imagined, Math.round(expected), cap);
        return expected;
      });
    },
    sendAfter: async (history) =>
      send(
        history.reduce((now, { sent, returned }) => afterRound(now, sent, returned), agent),
        history,
      ),
  };
}
