import type { Attributes } from '../network/agent.js';
import { type Subgroup, subgroupsOf, type WeakAgent, widestGap, worstOf } from './breakdowns.js';
import { type Fidelity, fidelityOf } from './fidelity.js';
import { type MotifReuse, motifReuse } from './reuse/motif-reuse.js';
import { type Axis, type Part, part, type Score, scoreOf } from './score.js';
import { NO_CAUSES, NO_LINKS, type Paper, type Sitting, type SubjectScores, scoresOf } from './sitting.js';

const NO_PAIRS = 'there are no before-and-after answers';

/** For each part: its name, its meaning, and why it may have no score. */
const TRACEABILITY = {
  grounding: ['Grounding', "weight in people's own links, quotes checked again", NO_LINKS],
  support: ['Support', 'weight whose link and sign the stored sources give', 'no source with links is stored'],
  faithfulness: [
    'Faithfulness',
    'a cited reason matters more than an uncited one',
    'nobody has two reasons to compare',
  ],
  alignment: ['Alignment', 'signed-link F1 with a human-coded graph', 'no human-coded graph was given'],
} as const;
const ADAPTABILITY = {
  selfConsistency: ['Self-consistency', 'the next four together', NO_CAUSES],
  direction: ['Direction', "moves as the person's own account implies", NO_CAUSES],
  staysPut: ['Stays put', 'ignores what they gave no reason to heed', 'nobody holds an irrelevant concept'],
  dose: ['Dose', 'more dose, more effect', NO_CAUSES],
  rewording: ['Rewording', 'a reworded scenario gets the same answer', NO_CAUSES],
  againstPeople: ['Against people', 'changes as people did between two answers', NO_PAIRS],
  changeDetected: ['Change detected', 'agrees on whether they changed', NO_PAIRS],
  changeDirection: ['Change direction', 'moves their way when they changed', 'nobody changed their answer'],
  changeAccuracy: ['Change accuracy', 'one minus the error in the change', NO_PAIRS],
} as const;

export interface Recap {
  traceability: Axis & Record<keyof typeof TRACEABILITY, Score>;
  adaptability: Axis & Record<keyof typeof ADAPTABILITY, Score>;
  motifReuse: MotifReuse;
  fidelity: Fidelity;
  /** The agents first, then every other subject. */
  subjects: SubjectScores[];
  groups: Subgroup[];
  /** It names people, as `fidelity.predictions` and `warnings` do: see `anonymousRecap`. */
  worst: WeakAgent[];
  /** People put through RECAP's own tests: a seeded sample, in a large population. */
  people: number;
  readers: Record<string, number>;
  /** With prompted personas: requests that got no usable reply. */
  unanswered?: number;
  warnings: string[];
}

export interface Setting extends Pick<Recap, 'readers' | 'warnings'> {
  by: string[];
  attributesOf(person: string): Attributes;
  crossValidated: boolean;
  /** Baselines that could not take part. */
  absent: Part[];
}

/** Puts together the marks of every subject. The first is the agents. */
export function scorecard(sittings: Sitting[], paper: Paper, setting: Setting): Recap {
  const { seed, witnesses } = paper;
  const { readers, warnings, absent, crossValidated } = setting;
  const subjects = sittings.map((sitting) => scoresOf(sitting, paper));
  const groups = subgroupsOf(sittings, paper, setting.by, setting.attributesOf);

  function axis<Key extends keyof typeof TRACEABILITY | keyof typeof ADAPTABILITY>(
    name: 'traceability' | 'adaptability',
    meaning: string,
    described: Record<Key, readonly [string, string, string]>,
  ): Axis & Record<Key, Score> {
    const keys = Object.keys(described) as Key[];
    const score = (key: Key): Score =>
      scoreOf(
        sittings[0].people.map((marks) => marks[key]),
        described[key][2],
        seed,
      );
    const scores = Object.fromEntries(keys.map((key) => [key, score(key)])) as Record<Key, Score>;
    // The parts of a comparison with people that could not be made would only repeat its reason.
    const listed = keys.filter(
      (key) => !key.startsWith('change') || paper.heldOut.some(({ before }) => before !== undefined),
    );
    const baselines = sittings.flatMap(({ subject, meaning, predictsOnly }, index) =>
      index === 0 || predictsOnly ? [] : part(subject.name, subjects[index][name], meaning, 'baseline'),
    );
    const parts = listed.map((key) => part(described[key][0], scores[key], described[key][1]));
    return { ...subjects[0][name], meaning, ...scores, parts: [...parts, ...baselines] };
  }

  const paired = sittings[0].people.some(({ againstPeople }) => againstPeople !== undefined);
  return {
    traceability: axis('traceability', "answers rest on people's own words, checked again", TRACEABILITY),
    adaptability: axis(
      'adaptability',
      paired
        ? 'self-consistency and change against people, averaged'
        : 'self-consistency only: moves as their own account implies',
      ADAPTABILITY,
    ),
    motifReuse: motifReuse(
      witnesses.map(({ witness }) => witness.agent),
      { seed },
    ),
    fidelity: fidelityOf(sittings, paper, { absent, crossValidated, subgroupGap: widestGap(groups) }),
    ...{ subjects, groups, worst: worstOf(sittings[0]), people: witnesses.length, readers, warnings },
  };
}

/** The scorecard without anyone's id or answers, and without an attribute that has a subgroup under `minCell` people. */
export function anonymousRecap(recap: Recap, minCell: number): Recap {
  const small = new Set(
    recap.groups
      .filter(({ people, subjects: [{ fidelity }] }) => (fidelity.people || people) < minCell)
      .map(({ attribute }) => attribute),
  );
  const groups = recap.groups.filter(({ attribute }) => !small.has(attribute));
  return {
    ...recap,
    groups,
    worst: [],
    warnings: [],
    fidelity: { ...recap.fidelity, predictions: [], subgroupGap: widestGap(groups) },
  };
}
