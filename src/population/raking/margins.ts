import type { Attributes } from '../../network/agent.js';

/** The shares that one attribute's levels have in the population. They sum to 1. */
export interface Margin {
  attribute: string;
  levels: { level: string; share: number }[];
}

/** The place of someone who lacks the attribute, or whose level is not listed. */
export const UNLISTED = -1;

const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const BAND = new RegExp(String.raw`^${NUMBER}\s*(?:\+|(?:-|–|\.\.|to)\s*${NUMBER})$`);

export const folded = (text: unknown): string => String(text).trim().toLowerCase();

/** Levels match in any letter case, and a number also matches a band such as `18-34` or `65+`, ends included. */
export function levelIndex({ attribute, levels }: Margin, attributes: Attributes): number {
  const value = folded(Object.hasOwn(attributes, attribute) ? (attributes[attribute] ?? '') : '');
  if (value === '') return UNLISTED;
  const named = levels.findIndex(({ level }) => folded(level) === value || Number(level) === Number(value));
  if (named >= 0) return named;
  return levels.findIndex(({ level }) => {
    const [, low, high = Number.POSITIVE_INFINITY] = BAND.exec(folded(level)) ?? [];
    return Number(value) >= Number(low) && Number(value) <= Number(high);
  });
}

/** Names the people who share a level on every margin, and so share a raking factor. */
export function cellKey(margins: readonly Margin[], attributes: Attributes): string {
  return margins.map((margin) => levelIndex(margin, attributes)).join();
}

export function cellLevels(key: string): number[] {
  return key.split(',').map(Number);
}
