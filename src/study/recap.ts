import { type Recap, type RecapOptions, scorecard } from '../recap/scorecard.js';
import { documentsOf, isVerified } from './evidence.js';
import type { Study } from './study.js';

/** The RECAP scorecard. Every quote is checked again against the study's stored sources. */
export async function recap(study: Study, options: RecapOptions = {}): Promise<Recap> {
  return scorecard(study, (person, evidence) => isVerified(evidence, documentsOf(study.store, person)), options);
}
