import { InputError } from '../../core/errors.js';
import { people as peopleText } from '../../core/format.js';
import { unknownName } from '../../core/near-matches.js';
import { sum } from '../../core/statistics.js';
import { readProvenances } from '../../population/provenance.js';
import { cellLevels, folded, type Margin, UNLISTED } from '../../population/raking/margins.js';
import {
  type LevelFit,
  levelFits,
  missedMargins,
  type Raking,
  rakePeople,
  rakingFactor,
  type Weighted,
} from '../../population/raking/raking.js';
import { groupMargins, type MarginRow } from '../../sources/margins-table.js';
import type { Study } from '../study.js';

declare module '../store.js' {
  interface Records {
    /** The store keeps its factors current as people come and go. Null once cleared. */
    raking: Raking | null;
  }
}

/** How a study's people are weighted. */
export interface Weighting {
  people: number;
  /** Empty when the weights are not raked. */
  margins: LevelFit[];
  trim: number | null;
  /** People whose weight was held at the limit. */
  trimmed: number;
  /** The lowest and the highest, with the mean at 1. */
  weights: [number, number];
  /** Kish's: how many times unequal weights inflate a variance. Both figures count source people, not copies. */
  designEffect: number;
  effectivePeople: number;
  readers: Record<string, number>;
  warnings: string[];
}

export const DEFAULT_TRIM = 5;

/** Everyone with the weight that they had before any raking, in id order. */
export function* unrakedPeople(study: Study): Generator<Weighted> {
  const { raking } = study.profile();
  for (const cohort of study.cohorts()) {
    for (const [index, attributes] of cohort.attributes().entries()) {
      const factor = rakingFactor(raking, attributes);
      const weight = factor > 0 ? cohort.weights[index] / factor : (study.agent(cohort.ids[index])?.weight ?? 0);
      yield { attributes, weight };
    }
  }
}

export function marginOf(rows: readonly MarginRow[], attribute = rows[0].attribute): Margin {
  return { attribute, levels: rows.map(({ level, share }) => ({ level, share })) };
}

/** Rakes the study's people without storing anything. A level with a share and nobody in it is refused. */
export function fitMargins(
  study: Study,
  rows: readonly MarginRow[],
  trim: number | null,
): { raking: Raking; warnings: string[] } {
  if (trim !== null && !(trim > 1)) throw new InputError(`the trim must be more than 1, not ${trim}`);
  const { groups, warnings } = groupMargins(rows);
  const { attributes } = study.profile();
  const margins = groups.map((levels) => {
    const [{ attribute: name, where }] = levels;
    const known = [...attributes.keys()];
    const attribute = attributes.has(name) ? name : known.find((held) => folded(held) === folded(name));
    if (attribute === undefined) throw new InputError(unknownName('attribute', name, known), where);
    return marginOf(levels, attribute);
  });
  const raking = rakePeople(unrakedPeople(study), { margins, trim });

  const places = groups.flat();
  for (const [index, { attribute, level, people, before, target }] of levelFits(raking).entries()) {
    if (target === 0 || before > 0) continue;
    const held = (attributes.get(attribute) ?? []).slice(0, 12).map((name) => `"${name}"`);
    const hint = held.length > 0 ? `. People have ${held.join(', ')}` : '';
    throw new InputError(
      `nobody${people > 0 ? ' with any weight' : ''} has ${attribute} "${level}", so no weights can give it a share. Merge it with another level${hint}`,
      places[index].where,
    );
  }
  for (const [index, { attribute }] of margins.entries()) {
    const cells = Object.entries(raking.cells).filter(([key]) => cellLevels(key)[index] === UNLISTED);
    const unlisted = sum(cells.map(([, cell]) => cell.people));
    if (unlisted > 0)
      warnings.push(
        `The margin on ${attribute} leaves out ${peopleText(unlisted)} with no ${attribute}, or one that it does not list.`,
      );
  }
  return { raking, warnings };
}

/** Rakes from the survey weights, replacing any earlier raking. Null margins clear it. */
export async function rakeStudy(
  study: Study,
  rows: readonly MarginRow[] | null,
  trim: number | null,
): Promise<Weighting> {
  const warnings = await study.store.transaction(() => {
    const fitted = rows && fitMargins(study, rows, trim);
    study.store.set('raking', fitted?.raking ?? null);
    return fitted?.warnings ?? [];
  });
  const weighting = weightingOf(study);
  return { ...weighting, warnings: [...warnings, ...weighting.warnings] };
}

export function weightingOf(study: Study): Weighting {
  const { raking, readers, derived } = study.profile();
  const grown = Object.keys(derived).length > 0;
  const bySource = new Map<number, number>();
  let [people, lowest, highest] = [0, Number.POSITIVE_INFINITY, 0];
  for (const { weights, packed } of study.cohorts()) {
    const sources = grown ? readProvenances(packed).sources : undefined;
    for (const [index, weight] of weights.entries()) {
      const source = sources?.[index] ?? people;
      bySource.set(source, (bySource.get(source) ?? 0) + weight);
      [people, lowest, highest] = [people + 1, Math.min(lowest, weight), Math.max(highest, weight)];
    }
  }
  const total = sum(bySource.values());
  if (total === 0) throw new InputError('nobody in the study has any weight');
  const effectivePeople = total ** 2 / sum([...bySource.values()].map((weight) => weight ** 2));
  const atLimit = Object.values(raking?.cells ?? {}).filter(({ factor }) => factor === raking?.trim);
  return {
    people,
    margins: raking ? levelFits(raking) : [],
    trim: raking?.trim ?? null,
    trimmed: sum(atLimit.map((cell) => cell.people)),
    weights: [(lowest * people) / total, (highest * people) / total],
    designEffect: bySource.size / effectivePeople,
    effectivePeople,
    readers,
    warnings: raking ? missedMargins(raking) : [],
  };
}
