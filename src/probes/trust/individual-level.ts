import { range } from '../../core/collections.js';
import { inTurn } from '../persona.js';
import { orNull } from '../result.js';
import { meanOfKnown } from '../statistics.js';
import { CAPS, ENDOWMENT, MULTIPLIER, type Player, ROUNDS, type Round } from './game.js';

/** In dollars a round. The gaps are the most generous receiver less the stingiest. */
export interface IndividualLevel {
  errorByRound: (number | null)[];
  meanError: number | null;
  receivers: { cap: number; forecast: number | null; sent: number | null; payoff: number | null }[];
  sentGap: number | null;
  payoffGap: number | null;
}

async function playAgainst(player: Player, cap: number): Promise<{ cap: number; forecast: number[]; rounds: Round[] }> {
  const forecast = await player.forecast(cap);
  const rounds: Round[] = [];
  while (rounds.length < ROUNDS) {
    const sent = await player.sendAfter([...rounds]);
    if (!Number.isFinite(sent)) break;
    rounds.push({ sent, returned: Math.min(cap, MULTIPLIER * sent) });
  }
  return { cap, forecast, rounds };
}

/** Everyone forecasts six rounds against each receiver, then plays them. */
export async function individualLevel(players: Player[]): Promise<IndividualLevel> {
  const games = (await inTurn(players, (player) => inTurn(CAPS, (cap) => playAgainst(player, cap)))).flat();
  const errors = range(ROUNDS).map((round) =>
    meanOfKnown(
      games.map(({ forecast, rounds }) => Math.abs(forecast[round] - (rounds.at(round)?.sent ?? Number.NaN))),
    ),
  );
  const receivers = CAPS.map((cap) => {
    const against = games.filter((game) => game.cap === cap);
    const rounds = against.flatMap((game) => game.rounds);
    return {
      cap,
      forecast: orNull(meanOfKnown(against.flatMap(({ forecast }) => forecast))),
      sent: orNull(meanOfKnown(rounds.map(({ sent }) => sent))),
      payoff: orNull(meanOfKnown(rounds.map(({ sent, returned }) => ENDOWMENT - sent + returned))),
    };
  });
  const gap = (field: 'sent' | 'payoff'): number | null =>
    orNull((receivers[CAPS.length - 1][field] ?? Number.NaN) - (receivers[0][field] ?? Number.NaN));
  return {
    errorByRound: errors.map(orNull),
    meanError: orNull(meanOfKnown(errors)),
    receivers,
    sentGap: gap('sent'),
    payoffGap: gap('payoff'),
  };
}
