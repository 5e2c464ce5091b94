export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Lower case, with contractions spelled out. Commas and the like stay as words, since they end clauses. */
export function wordsOf(text: string): string[] {
  const spelled = text
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\bwon't\b/g, 'will not')
    .replace(/\b(?:can't|cannot)\b/g, 'can not')
    .replaceAll("n't", ' not')
    .replace(/\bfar from\b/g, 'not')
    .replace(/\b(un)?safe(r)?\b/g, (_, un, more) => (un ? 'less safety' : more ? 'more safety' : 'safety'))
    .replace(/'(?:s|d|re|ve|ll|m)\b/g, (ending) => CONTRACTIONS[ending]);
  return spelled.match(/\p{N}+(?:[.,]\p{N}+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*|[,;:]/gu) ?? [];
}

const CONTRACTIONS: Record<string, string> = {
  "'s": '',
  "'d": ' would',
  "'re": ' are',
  "'ve": ' have',
  "'ll": ' will',
  "'m": ' am',
};

const UP =
  wordSet(`up rise rises rose risen rising increase increases increased increasing grow grows grew grown growing
  growth climb climbs climbed climbing soar soars soared soaring surge surges surged surging jump jumps jumped spike spikes
  spiked double doubles doubled triple tripled skyrocket skyrockets skyrocketed rocketed raise raises raised raising boost
  boosts boosted high higher highest more greater stronger expand expands expanded gain gains gained uptick upturn upward
  upwards dearer expensive pricier costlier unaffordable strengthens strengthened`);
const DOWN =
  wordSet(`down fall falls fell fallen falling drop drops dropped dropping decrease decreases decreased decreasing
  decline declines declined declining shrink shrinks shrank shrunk plummet plummets plummeted plunge plunges plunged collapse
  collapsed halve halves halved dip dips dipped slump slumped tumbled slid sank ease eases eased lower lowers lowered lowering
  lowest low less fewer reduce reduces reduced reducing reduction cut cuts cutting curb curbs curbed prevent prevents prevented
  deter deters deterred loss lose loses lost erode erodes eroded weaker weakens weakened downturn downward downwards cheaper
  cheap affordable scarcer rarer removed scrapped abolished repealed vanished disappeared slashed diminished lack without`);
const BETTER = wordSet('improve improves improved improving improvement better helps helped');
const WORSE = wordSet(
  'worsen worsens worsened worsening worse deteriorated deteriorates hurt hurts harms harmed suffered',
);
/** These say "more" only if no other word gives a direction: "causes lower rents". */
const CAUSES = wordSet('cause causes caused create creates created bring brings brought leads led produces produced');
const FLAT =
  /\b(?:no (?:\w+ )?(?:effect|impact|difference|change|link)|unchanged|unaffected|flat|the same|not (?:\w+ )?(?:affect|change|influence))\b/;

export const NEGATIONS = wordSet('not no never neither nor failed fails hardly');

/** Which way a word points. `goodness` is 1 if more of the thing spoken of is better, -1 if worse and 0 if unknown. */
export function directionOf(word: string, goodness = 0): number {
  if (UP.has(word)) return 1;
  if (DOWN.has(word)) return -1;
  return BETTER.has(word) ? goodness : WORSE.has(word) ? -goodness : 0;
}

const TRANSITIVE =
  /^(?:(?:rais|reduc|mak|caus)(?:e|es|ed)|(?:boost|curb|prevent|deter|harm|help)(?:s|ed)?|made|cuts?|hurts?|lowers|lowered|increases|decreases|leads?|led)$/;
const PASSIVE = wordSet('is are was were be been being get gets got');

/** The word is a verb that acts on something else: in "crime reduces tourism", it is not crime that falls. */
export function actsOnAnother(words: readonly string[], at: number): boolean {
  const object = words[at + 1] ?? 'by';
  return (
    TRANSITIVE.test(words[at]) &&
    !/^(?:by|in|\d.*|\w+ly)$/.test(object) &&
    !words.slice(Math.max(0, at - 2), at).some((word) => PASSIVE.has(word))
  );
}

export function isCausing(word: string): boolean {
  return CAUSES.has(word);
}

export function saysNoChange(words: readonly string[]): boolean {
  return FLAT.test(words.join(' '));
}

export const FUNCTION_WORDS =
  wordSet(`a an the of in on for to at by with about from and or that this these those it its they
  them their there is are was were be been being am do does did have has had will would could should can may might i me my we
  our us you your what how why where when which who so as if not any some , ; :`);
