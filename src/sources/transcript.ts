import { countBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import type { Turn } from './document.js';
import type { Imported } from './person-input.js';

const INTERVIEWER = /^(q|question|i|int|interviewer|moderator|researcher|facilitator)\s*\d*$/i;
const RESPONDENT = /^(a|answer|r|p|respondent|participant|interviewee)\s*\d*$/i;
const LABEL = /^[ \t]*([\p{L}\p{N}][\p{L}\p{N}.'’_ -]{0,39}?)[ \t]*:(?!\/\/|\d)[ \t]*/u;
const NAME = /^\p{Lu}\S*( [\p{Lu}\p{N}]\S*){0,3}$/u;
const HEADING =
  /^(note|example|date|time|place|location|title|topic|duration|also|first|second|third|plus|well|look|edit|p\.?s\.?|pros?|cons?)\b/i;

/** Consecutive lines by one speaker. */
interface Passage {
  speaker: string | undefined;
  start: number;
  end: number;
  line: number;
}

/** A plain-text transcript of one person: `Name: words` or `Q:` / `A:` turns, or their words alone. `#` starts a comment line. */
export function importTranscript(
  text: string,
  file: string,
  source: string,
  person: string,
  interviewers: readonly string[] = [],
): Imported {
  const named = new Set(interviewers.map((name) => name.trim().toLowerCase()));
  const asks = (speaker: string): boolean => named.has(speaker.toLowerCase()) || INTERVIEWER.test(speaker);
  const passages = passagesOf(
    text,
    (label) => asks(label) || RESPONDENT.test(label) || label.toLowerCase() === person.toLowerCase(),
  );
  const result: Imported = {
    kind: 'transcript',
    read: passages.length,
    people: [],
    rejected: [],
    warnings: [],
    mapped: [],
  };
  const speakers = [...countBy(passages, (passage) => passage.speaker?.toLowerCase())].flatMap(([name, turns]) =>
    name === undefined ? [] : [{ name, turns }],
  );
  const own = ownSpeakers(speakers, asks, person, file);

  const turns: Turn[] = [];
  let question: string | undefined;
  for (const [index, { speaker, start, end, line }] of passages.entries()) {
    const name = speaker?.toLowerCase();
    if (name === undefined ? speakers.length === 0 : own.has(name)) {
      if (end > start) turns.push({ start, end, ...(question && { question }) });
    } else if (name !== undefined && (asks(name) || !speakers.some((other) => asks(other.name)))) {
      const continues = passages[index - 1]?.speaker === speaker;
      question = `${continues ? `${question} ` : ''}${text.slice(start, end).replace(/\s+/g, ' ')}`;
    } else {
      result.rejected.push({
        where: `${file}:${line}`,
        why: speaker ? `"${speaker}" is neither the person nor the interviewer` : 'text before the first speaker',
      });
    }
  }
  if (turns.length === 0)
    throw new InputError(passages.length === 0 ? 'the file is empty' : 'only the interviewer speaks', file);
  result.people.push({ person, source, document: { source, person, text, turns } });
  return result;
}

function passagesOf(text: string, isKnownSpeaker: (label: string) => boolean): Passage[] {
  const lines = [...text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)].map((match) => ({
    words: match[1],
    at: match.index,
    label: LABEL.exec(match[1]),
  }));
  const uses = countBy(lines, ({ label }) => label?.[1]);
  const nameLike = (label: string): boolean => NAME.test(label) && !HEADING.test(label);
  const opening = lines.find(({ words }) => words.trim() !== '' && !words.startsWith('#'))?.label?.[1];
  // A colon also turns up in plain prose, so labels count only once one of them is plainly a speaker.
  const labelled = [...uses].some(
    ([label, count]) =>
      label !== undefined && (isKnownSpeaker(label) || (nameLike(label) && (count > 1 || label === opening))),
  );

  const passages: Passage[] = [];
  let open: Passage | undefined;
  for (const [index, { words, at, label }] of lines.entries()) {
    const end = at + words.trimEnd().length;
    const speaks =
      labelled &&
      label &&
      (isKnownSpeaker(label[1]) || nameLike(label[1]) || ((uses.get(label[1]) ?? 0) > 1 && !HEADING.test(label[1])));
    if (words.trim() === '') open = labelled ? open : undefined;
    else if (words.startsWith('#')) open = undefined;
    else if (open && !speaks) {
      if (open.end <= open.start) open.start = at;
      open.end = end;
    } else {
      const start = speaks ? at + label[0].length : at;
      open = {
        speaker: speaks ? label[1] : passages.at(-1)?.speaker,
        start,
        end: Math.max(start, end),
        line: index + 1,
      };
      passages.push(open);
    }
  }
  return passages;
}

/** The labels under which the person speaks. */
function ownSpeakers(
  speakers: { name: string; turns: number }[],
  asks: (name: string) => boolean,
  person: string,
  file: string,
): Set<string> {
  const others = speakers.filter(({ name }) => !asks(name));
  const hasInterviewer = others.length < speakers.length;
  const clues = [
    others,
    others.filter(({ name }) => name === person.toLowerCase()),
    others.filter(({ name }) => RESPONDENT.test(name)),
    hasInterviewer ? others.filter(({ turns }) => turns > 1) : [],
  ];
  const found = clues.find((candidates) => candidates.length === 1);
  if (found || others.length === 0) return new Set(found?.map(({ name }) => name));
  throw new InputError(
    `it is unclear who interviews among ${others.map(({ name }) => `"${name}"`).join(', ')}. Name them with --interviewer`,
    file,
  );
}
