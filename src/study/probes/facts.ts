import { InputError } from '../../core/errors.js';
import { resolveAgent, resolveConcept } from '../../population/resolve-names.js';
import { type Fact, type Flag, factText, flagBeliefs } from '../../probes/facts.js';
import { readSettings, SETTINGS_FILE } from '../settings.js';
import type { Study } from '../study.js';

/** The study's facts, naming concepts by id. One that names a concept that nobody holds is a warning. */
export function knownFacts(study: Study): { facts: Fact[]; warnings: string[] } {
  const id = (name: string): string => resolveConcept(study.profile(), name).id;
  const warnings: string[] = [];
  const facts = (readSettings(study).facts ?? []).flatMap((fact): Fact[] => {
    try {
      return [
        'concept' in fact ? { ...fact, concept: id(fact.concept) } : { ...fact, from: id(fact.from), to: id(fact.to) },
      ];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(
        `${study.folder.path(SETTINGS_FILE)}: the fact "${factText(fact)}" was not checked: ${error.message}`,
      );
      return [];
    }
  });
  return { facts, warnings };
}

/** One person's beliefs that contradict the study's facts. They are flagged, and never corrected. */
export function flaggedBeliefs(study: Study, person: string): { flags: Flag[]; warnings: string[] } {
  const { facts, warnings } = knownFacts(study);
  return { flags: flagBeliefs(resolveAgent(study, person), facts), warnings };
}
