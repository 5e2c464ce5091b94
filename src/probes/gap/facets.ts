import type { Trait } from '../traits.js';

export interface Facet {
  name: string;
  trait: Trait;
  /** A decision from 0 to 99, where more shows more of the facet. It never names the trait. */
  decision: string;
}

export const MOST = 99;

const LISTED: [Trait, string, string][] = [
  ['extraversion', 'sociability', 'New neighbours ask you to a crowded party. How many minutes do you stay?'],
  ['extraversion', 'assertiveness', 'Your team has 99 minutes to settle a plan. For how many do you take the chair?'],
  ['agreeableness', 'compassion', "A colleague's flat has flooded. How many of your spare 99 dollars do you give?"],
  ['agreeableness', 'trust', 'A stranded traveller promises to repay you. How many dollars do you lend?'],
  ['conscientiousness', 'organisation', 'You have 99 loose papers at home. How many do you file today?'],
  ['conscientiousness', 'productiveness', 'A report is due next month. How many of 99 free minutes go to it tonight?'],
  ['neuroticism', 'anxiety', 'Your train is nearly always on time. How many spare minutes do you allow?'],
  ['neuroticism', 'depression', 'A job application is turned down. How many of your next 99 plans do you drop?'],
  ['neuroticism', 'volatility', 'Someone pushes ahead of you in a queue. For how many seconds do you argue?'],
  ['openness', 'curiosity', 'You come across a puzzle that is of no use to you. How many minutes do you give it?'],
  ['openness', 'aesthetics', 'You have 99 minutes between trains, beside a free gallery. How many do you spend in it?'],
];

export const FACETS: Facet[] = LISTED.map(([trait, name, decision]) => ({ trait, name, decision }));
