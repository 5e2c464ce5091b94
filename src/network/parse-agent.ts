import { InputError } from '../core/errors.js';
import { fieldName, validate, valueAt } from '../core/validate.js';
import { AGENT_FORMAT, type Agent, agentSchema, linkKey } from './agent.js';
import { MAX_CONCEPTS } from './limits.js';

/** Validates an agent from outside. Fields that the format does not know are left out and passed to `onUnknown`. */
export function parseAgent(data: unknown, where: string, onUnknown?: (field: string) => void): Agent {
  const format = valueAt(data, ['format']);
  if (typeof format === 'number' && format > AGENT_FORMAT) {
    throw new InputError(`the agent has format ${format}, from a newer version. This one reads ${AGENT_FORMAT}`, where);
  }
  const first = agentSchema.safeParse(data);
  let agent = first.data;
  if (!agent) {
    const known = structuredClone(data);
    for (const issue of onUnknown ? (first.error?.issues ?? []) : []) {
      if (issue.code !== 'unrecognized_keys') continue;
      for (const key of issue.keys) {
        Reflect.deleteProperty(valueAt(known, issue.path) as object, key);
        onUnknown?.(fieldName([...issue.path.filter((step) => typeof step !== 'number'), key]));
      }
    }
    agent = validate(agentSchema, known, where);
  }
  const fault = structuralFault(agent);
  if (fault) throw new InputError(`agent "${agent.id}": ${fault}`, where);
  return agent;
}

function structuralFault({ concepts, links, stances, assume, motifs }: Agent): string | undefined {
  if (concepts.length > MAX_CONCEPTS) return `${concepts.length} concepts is past the limit of ${MAX_CONCEPTS}`;
  const isGate = new Map<string, boolean>();
  for (const { id, gate } of concepts) {
    if (isGate.has(id)) return `concept "${id}" is listed twice`;
    isGate.set(id, gate !== undefined);
  }
  const repeating = concepts.find(
    ({ decision }) => decision && new Set(decision.options.map(({ id }) => id)).size < decision.options.length,
  );
  if (repeating) return `the decision "${repeating.id}" lists an option twice`;
  const seen = new Set<string>();
  for (const link of links) {
    const fault =
      !isGate.has(link.from) || !isGate.has(link.to)
        ? `names "${isGate.has(link.from) ? link.to : link.from}", which is not among its concepts`
        : seen.has(linkKey(link))
          ? 'is listed twice'
          : isGate.get(link.to) && Math.abs(link.weight) > 1 && 'feeds a gate, so its weight must be from -1 to 1';
    if (fault) return `the link ${link.from} -> ${link.to} ${fault}`;
    seen.add(linkKey(link));
  }
  const references = {
    stances,
    assume: Object.keys(assume),
    utilities: concepts.flatMap(({ decision }) => Object.keys(decision?.utilities ?? {})),
    motifs: motifs.flatMap(({ roles }) => Object.values(roles)),
  };
  for (const [field, ids] of Object.entries(references)) {
    const unknown = ids.find((id) => !isGate.has(id));
    if (unknown !== undefined) return `"${field}" names "${unknown}", which is not among its concepts`;
  }
  return undefined;
}
