import { mean, quantile, sum, variance } from '../core/statistics.js';

/** Missing answers are NaN throughout the probes, and are left out here. */
export function meanOfKnown(values: readonly number[]): number {
  return mean(values.filter(Number.isFinite));
}

export function medianOfKnown(values: readonly number[]): number {
  const known = values.filter(Number.isFinite);
  return known.length === 0 ? Number.NaN : quantile(known, 0.5);
}

export function spreadOfKnown(values: readonly number[]): number {
  const known = values.filter(Number.isFinite);
  return known.length < 2 ? Number.NaN : Math.sqrt(variance(known));
}

export function shareOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / items.length;
}

/** From 1, with ties sharing their mean rank. */
export function ranksOf(values: readonly number[]): number[] {
  return values.map((value) => sum(values.map((other) => (other < value ? 1 : other === value ? 0.5 : 0))) + 0.5);
}

/** Spearman's rho over the pairs that are known. A side that never varies ranks nothing, and scores 0. */
export function spearman(first: readonly number[], second: readonly number[]): number {
  const known = [...first.keys()].filter((at) => Number.isFinite(first[at]) && Number.isFinite(second[at]));
  if (known.length < 2) return Number.NaN;
  const [a, b] = [first, second].map((values) =>
    ranksOf(known.map((at) => values[at])).map((rank) => rank - (known.length + 1) / 2),
  );
  const product = (x: number[], y: number[]): number => sum(x.map((value, at) => value * y[at]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b)) || 0;
}

/** The share of variance that lies between groups. */
export function etaSquared(groups: readonly { mean: number; sd: number; size: number }[]): number {
  const centre = sum(groups.map((group) => group.mean * group.size)) / sum(groups.map(({ size }) => size));
  const between = sum(groups.map((group) => group.size * (group.mean - centre) ** 2));
  const within = sum(groups.map(({ sd, size }) => (size - 1) * sd ** 2));
  return between === 0 ? 0 : between / (between + within);
}

/** The mean of the sorted `target` over the percentile interval that `raw` occupies in `reference`, which must hold it. */
export function quantileMap(raw: number, reference: readonly number[], target: readonly number[]): number {
  const [from, to] = [shareOf(reference, (other) => other < raw), shareOf(reference, (other) => other <= raw)].map(
    (share) => share * target.length,
  );
  let total = 0;
  for (let at = Math.floor(from); at < Math.min(to, target.length); at++)
    total += target[at] * (Math.min(to, at + 1) - Math.max(from, at));
  return total / (to - from);
}
