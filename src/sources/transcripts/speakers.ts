import { InputError } from '../../core/errors.js';

const ROLE = /^(?:.*[([] ?)?(interviewer|moderator|researcher|facilitator)\b[\s\d)\]]*(?:[([].*)?$/i;
const SHORT_ROLE = /^(q|question|i|int|iv|mod)\s*\d*$/i;
export const RESPONDENT = /^(a|answer|r|p|resp|respondent|participant|interviewee)\s*\d*$/i;

function wordsOf(name: string): string[] {
  return (
    name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function sameName(a: string, b: string): boolean {
  return wordsOf(a).join(' ') === wordsOf(b).join(' ');
}

/**
 * Whether a speaker interviews, by their role or because they were named. "Jane" names "Doe, Jane" unless someone is
 * just "Jane". Where the names are people's ids and not `labels`, only whole names count, and "Q1" is not a role.
 */
export function interviewerTest(
  named: readonly string[] = [],
  speakers: Iterable<string> = [],
  labels = true,
): (speaker: string) => boolean {
  const present = named.length > 0 ? [...new Set(speakers)] : [];
  const partial = labels
    ? named.filter((name) => !present.some((speaker) => sameName(speaker, name))).map(wordsOf)
    : [];
  return (speaker) =>
    ROLE.test(speaker) ||
    (labels && SHORT_ROLE.test(speaker)) ||
    named.some((name) => sameName(name, speaker)) ||
    partial.some((words) => words.length > 0 && words.every((word) => wordsOf(speaker).includes(word)));
}

export function unclearInterviewer(speakers: string[], where: string): InputError {
  const names = speakers.slice(0, 12).map((name) => `"${name}"`);
  return new InputError(`it is unclear who interviews among ${names.join(', ')}. Name them with --interviewer`, where);
}

/** The label under which the person speaks, if they speak. */
export function ownSpeaker(
  speakers: { name: string; turns: number }[],
  asks: (name: string) => boolean,
  person: string,
  file: string,
): string | undefined {
  const others = speakers.filter(({ name }) => !asks(name));
  const hasInterviewer = others.length < speakers.length;
  const clues = [
    others,
    others.filter(({ name }) => sameName(name, person)),
    others.filter(({ name }) => RESPONDENT.test(name)),
    hasInterviewer ? others.filter(({ turns }) => turns > 1) : [],
  ];
  const found = clues.find((candidates) => candidates.length === 1);
  if (found || others.length === 0) return found?.[0].name;
  throw unclearInterviewer(
    others.map(({ name }) => name),
    file,
  );
}
