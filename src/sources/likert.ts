import { parseNumber } from './table.js';

const NEUTRAL =
  /^(neutral|neither\b.*|undecided|mixed|torn|indifferent|no change|about the same|in between|moderately|fair|average)$/;
const POSITIVE =
  '(?:agree|support(?:ive)?|(?:in )?favou?r(?:able)?|for|approve|likely|satisfied|important|good|positive|acceptable|accurate|true|yes|like)';
const NEGATIVE =
  '(?:disagree|opposed?|against|disapprove|unfavou?rable|unlikely|dissatisfied|unimportant|bad|poor|negative|unacceptable|inaccurate|false|untrue|no|dislike)';
const EXTREME = /\b(strongly|very|completely|totally|extremely|definitely|entirely|fully|at all)\b/;
const MILD = /\b(somewhat|slightly|mildly|moderately|partly|a little|tend to|lean|leaning|rather|fairly|probably)\b/;
const SIDE = new RegExp(`^((?:do )?not |don't )?(?:(${POSITIVE})|${NEGATIVE})$`);

/**
 * An answer's value on a scale that runs from against to for: a number, a numbered label ("4 - Agree") or Likert words.
 * NaN for anything else, such as "Don't know". A number may lie outside the scale, as refusal codes do.
 */
export function parseRating(cell: string, [min, max]: readonly [number, number]): number {
  const [, before, after] = /^\(?([-+]?\d+)\s*(?:[-–=:.)]\s*|\s)\p{L}|\(([-+]?\d+)\)$/u.exec(cell.trim()) ?? [];
  const number = parseNumber(before ?? after ?? cell);
  return Number.isNaN(number) ? min + (max - min) * likertShare(cell, Math.abs(max - min)) : number;
}

/** The same words sit at different places on scales of different lengths: "agree" is 4 of 1..5 and 6 of 1..7. */
function likertShare(cell: string, steps: number): number {
  const words = cell
    .toLowerCase()
    .replace('’', "'")
    .replace(/[\s_.-]+/g, ' ')
    .trim();
  if (NEUTRAL.test(words)) return 0.5;
  const side = SIDE.exec(words.replace(EXTREME, '').replace(MILD, '').replace(/\s+/g, ' ').trim());
  if (!side) return Number.NaN;
  const [, negated, positive] = side;
  const isWhole = Number.isInteger(steps) && steps <= 6;
  const step = isWhole ? 1 / steps : 1 / 6;
  const isExtreme = (EXTREME.test(words) && !/^not very/.test(words)) || /^(yes|no|true|false)$/.test(words);
  const mild = steps <= 2 ? 0.25 : isWhole && steps <= 4 ? step : 2 * step;
  const fromEnd = isExtreme ? 0 : MILD.test(words) ? mild : steps <= 2 ? 0 : step;
  return Boolean(positive) !== Boolean(negated) ? 1 - fromEnd : fromEnd;
}
