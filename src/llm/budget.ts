import { RunError } from '../core/errors.js';
import { checkCapHasPrices, costOf, type ModelSettings } from './settings.js';

export interface Tokens {
  input: number;
  output: number;
}

export interface Budget {
  /** Sets aside the most that a call could use. Call the result once, with what it did use. */
  reserve(most: Tokens): Promise<(used: Tokens) => void>;
  spent(): Tokens;
}

function sum(amounts: Tokens[]): Tokens {
  return amounts.reduce((a, b) => ({ input: a.input + b.input, output: a.output + b.output }), { input: 0, output: 0 });
}

/** Enforces the caps before money is spent: a call starts only if it and all calls in flight fit at their worst. */
export function createBudget(settings: ModelSettings): Budget {
  checkCapHasPrices(settings);
  const { maxCost = Infinity, maxTokens = Infinity } = settings;
  const inFlight = new Map<Promise<void>, Tokens>();
  let spent = sum([]);
  const cost = ({ input, output }: Tokens): number => costOf(settings, input, output) ?? 0;
  const count = ({ input, output }: Tokens): number => input + output;
  const fits = (total: Tokens): boolean => cost(total) <= maxCost && count(total) <= maxTokens;

  function capReached(next: Tokens): RunError {
    const money = (tokens: Tokens): number => Number(cost(tokens).toPrecision(3));
    const state =
      cost(sum([spent, next])) > maxCost
        ? `spending cap of ${maxCost} (maxCost): ${money(spent)} is spent and the next call could cost ${money(next)}`
        : `cap of ${maxTokens} tokens (maxTokens): ${count(spent)} are used and the next call could take ${count(next)}`;
    return new RunError(`stopped at the ${state}. Replies so far are cached: raise the cap and run again`);
  }

  return {
    spent: () => spent,
    async reserve(most) {
      while (!fits(sum([spent, most, ...inFlight.values()]))) {
        if (inFlight.size === 0) throw capReached(most);
        // Calls mostly use far less than they reserved, so there may be room once one ends.
        await Promise.race(inFlight.keys());
      }
      let end = (): void => {};
      const ended = new Promise<void>((resolve) => {
        end = resolve;
      });
      inFlight.set(ended, most);
      return (used) => {
        spent = sum([spent, used]);
        inFlight.delete(ended);
        end();
      };
    },
  };
}
