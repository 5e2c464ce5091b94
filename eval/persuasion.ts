/**
 * People's ratings after a persuasive dialogue, predicted from their rating before and the persuader's messages.
 * Ten folds by person, repeated over ten splits. Every setting is chosen on the training folds alone.
 */
import { least, range } from 'd3';
import { candidatesFor, FULL_TRUST, type Setting } from './persuasion/candidates.js';
import { always, bestOf, cuesOf, fittedOpenness, type Openness } from './persuasion/openness.js';
import { readMessages } from './persuasion/read-messages.js';
import { loadRounds } from './persuasion/rounds.js';
import { supportingBeliefs } from './persuasion/supporting-beliefs.js';
import { average, chosenWithin, type Learner, outOfFold, regression, rmseGap } from './persuasion/validation.js';

const [FOLDS, SPLITS] = [10, 10];
/** A smaller change in a rating counts as none, and is left out of direction. */
const CHANGED = 0.05;

const { rounds, outcomes } = loadRounds();
const after = outcomes.map((outcome) => outcome.after);
const readings = await readMessages(rounds);
const candidates = candidatesFor(rounds, readings);

/** The settings in `free` are fitted, and the rest are fixed. */
function family(openness: Openness[], ...free: (keyof Setting)[]): Learner {
  const fixed: Setting = { reliability: 1, trust: FULL_TRUST, supporting: 0 };
  const pinned = (Object.keys(fixed) as (keyof Setting)[]).filter((name) => !free.includes(name));
  return bestOf(
    candidates.filter(({ setting }) => pinned.every((name) => setting[name] === fixed[name])),
    openness,
    after,
  );
}

const cues = cuesOf(rounds);
const [level, cued] = [[fittedOpenness(after)], Object.values(cues).map((cue) => fittedOpenness(after, cue))];
const families: [string, Learner][] = [
  ['trust', family([always], 'trust')],
  ['openness', family(level)],
  ['openness, reliability', family(level, 'reliability')],
  ['openness, supporting beliefs', family(level, 'supporting')],
  ['openness and all three', family(level, 'reliability', 'trust', 'supporting')],
  ['cued openness', family(cued)],
  ['cued openness, reliability', family(cued, 'reliability')],
];
const known = [rounds.map(({ before }) => before), rounds.map(({ side }) => side)];
const cuedRegressions = Object.values(cues).map((cue) =>
  regression([...known, cue.map((value, at) => value * rounds[at].side)], after),
);
const methods: [string, Learner][] = [
  ['No change', () => (at) => rounds[at].before],
  ['Regression on the rating before and the side', regression(known, after)],
  ['The same with a cue, chosen in each fold', chosenWithin(cuedRegressions, rounds, after)],
  ['Chat with its defaults, nothing fitted', () => (at) => readings[at].chatted],
  ...families.map(([name, learn]): [string, Learner] => [`Evidence rule, fitting ${name}`, learn]),
  [
    'Evidence rule, choosing among those in each fold',
    chosenWithin(
      families.map(([, learn]) => learn),
      rounds,
      after,
    ),
  ],
];

const everyRound = range(rounds.length);
const moved = everyRound.filter((at) => Math.abs(after[at] - rounds[at].before) >= CHANGED);
const results = methods.map(([name, learn]) => {
  const runs = range(1, SPLITS + 1).map((seed) => outOfFold(learn, rounds, everyRound, FOLDS, seed));
  const overRuns = (value: (predicted: number, at: number) => number, indices = everyRound): number[] =>
    indices.map((at) => average(runs.map((run) => value(run[at], at))));
  return {
    name,
    squares: overRuns((predicted, at) => (predicted - after[at]) ** 2),
    mae: average(overRuns((predicted, at) => Math.abs(predicted - after[at]))),
    direction: average(
      overRuns(
        (predicted, at) => Number((predicted - rounds[at].before) * (after[at] - rounds[at].before) > 1e-9),
        moved,
      ),
    ),
  };
});

console.log(
  `${rounds.length} treated rounds; direction is on the ${moved.length} whose rating moved by ${CHANGED} or more.`,
);
console.log(
  `Messages cite a source in ${readings.filter(({ cites }) => cites).length} and speak of a supporting belief in ${readings.filter(({ raised }) => raised.length > 0).length}.\n`,
);
console.log(`${''.padEnd(54)}RMSE    MAE    Direction  RMSE less the regression's (95% interval)`);
for (const { name, squares, mae, direction } of results)
  console.log(
    `${name.padEnd(54)}${Math.sqrt(average(squares)).toFixed(4)}  ${mae.toFixed(3)}  ${direction.toFixed(2).padEnd(9)}  ${rmseGap(rounds, squares, results[1].squares)}`,
  );
console.log(['', ...supportingBeliefs(rounds, outcomes)].join('\n'));
const alone = Object.entries(cues).map(([name, cue]) => {
  const predict = family([fittedOpenness(after, cue)], 'reliability')(everyRound);
  return { name, loss: average(everyRound.map((at) => (predict(at) - after[at]) ** 2)) };
});
console.log(`\nThe cue that fits all rounds best: ${least(alone, ({ loss }) => loss)?.name}.`);
