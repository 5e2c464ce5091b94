import { InputError } from '../core/errors.js';
import { unknownName } from '../core/near-matches.js';
import type { Agent, Attributes } from '../network/agent.js';
import type { ConceptSummary, Operation } from '../network/scenario.js';
import type { Population } from './population.js';
import type { Profile } from './profile.js';
import { folded } from './raking/margins.js';

/** A concept by its id, or by its id, label or anyone's wording in any letter case. */
export function resolveConcept({ concepts }: Pick<Profile, 'concepts'>, name: string): ConceptSummary {
  const wanted = folded(name);
  const tests: ((concept: ConceptSummary) => boolean)[] = [
    ({ id }) => id === name,
    ({ id }) => folded(id) === wanted,
    ({ label }) => folded(label) === wanted,
    ({ wordings }) => wordings.some((wording) => folded(wording) === wanted),
  ];
  for (const test of tests) {
    const found = concepts.filter(test);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      throw new InputError(
        `"${name}" could be any of ${found.map(({ id }) => `"${id}"`).join(', ')}: name one by its id`,
      );
    }
  }
  const opposite = concepts.find(({ opposites }) => opposites?.some((wording) => folded(wording) === wanted));
  if (opposite)
    throw new InputError(`"${name}" was merged into its opposite, "${opposite.id}": use that, the other way round`);
  const names = concepts.flatMap(({ id, label }) =>
    folded(label).replaceAll(' ', '-') === folded(id) ? [id] : [id, label],
  );
  throw new InputError(unknownName('concept', name, names));
}

export function resolveOutcome(profile: Profile, name: string | undefined): ConceptSummary {
  const chosen = name ?? profile.stances.at(0);
  if (chosen !== undefined) return resolveConcept(profile, chosen);
  if (profile.concepts.length === 0)
    throw new InputError('there are no concepts to ask about: build from some input first');
  const common = profile.concepts.slice(0, 3).map(({ id }) => `"${id}"`);
  throw new InputError(
    `nobody has a stance, so name the outcome (--outcome). The commonest concepts are ${common.join(', ')}`,
  );
}

export function resolveAttribute({ attributes }: Profile, name: string): string {
  const found = attributes.has(name) ? name : [...attributes.keys()].find((known) => folded(known) === folded(name));
  if (found === undefined) throw new InputError(unknownName('attribute', name, attributes.keys()));
  return found;
}

export function resolveAgent(population: Population, id: string): Agent {
  const agent = population.agent(id);
  if (agent) return agent;
  throw new InputError(
    unknownName(
      'person',
      id,
      [...population.cohorts()].flatMap((cohort) => cohort.ids),
    ),
  );
}

/** The same operations, naming concepts by id and attributes as the population spells them. */
export function resolveOperations(profile: Profile, operations: readonly Operation[]): Operation[] {
  const id = (name: string): string => resolveConcept(profile, name).id;
  const values = new Map<string, unknown>();
  return operations.map((operation) => {
    const scope = operation.where && { where: resolveWhere(profile, operation.where) };
    if (!('concept' in operation)) return { ...operation, from: id(operation.from), to: id(operation.to), ...scope };
    const resolved = { ...operation, concept: id(operation.concept), ...scope };
    const key = JSON.stringify([resolved.op, resolved.concept, resolved.where]);
    if ((values.get(key) ?? resolved.value) !== resolved.value) {
      throw new InputError(
        `${resolved.op} gives "${resolved.concept}" two values, ${values.get(key)} and ${resolved.value}`,
      );
    }
    values.set(key, resolved.value);
    return resolved;
  });
}

type Where = NonNullable<Operation['where']>;

function resolveWhere(profile: Profile, where: Where): Where {
  return Object.fromEntries(
    Object.entries(where).map(([name, wanted]) => {
      const attribute = resolveAttribute(profile, name);
      const levels = profile.attributes.get(attribute) ?? [];
      const missing = [wanted]
        .flat()
        .find((level) => Number.isNaN(Number(level)) && !levels.some((known) => folded(known) === folded(level)));
      if (missing !== undefined) throw new InputError(unknownName(`level of "${attribute}"`, String(missing), levels));
      return [attribute, wanted];
    }),
  );
}

export function appliesTo({ where }: Operation, attributes: Attributes): boolean {
  return Object.entries(where ?? {}).every(
    ([name, wanted]) =>
      Object.hasOwn(attributes, name) && [wanted].flat().some((level) => folded(level) === folded(attributes[name])),
  );
}
