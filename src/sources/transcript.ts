import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { counted } from '../core/format.js';
import type { Turn } from './document.js';
import type { Imported } from './person-input.js';
import { plainScript } from './transcripts/plain-script.js';
import { type Passage, type Script, scriptOfCues } from './transcripts/script.js';
import { interviewerTest, ownSpeaker, RESPONDENT } from './transcripts/speakers.js';
import { timedCues } from './transcripts/timed-cues.js';

const LONGEST_QUESTION = 300;
const LONGEST_CONTEXT = 2000;

export function scriptOf(text: string, person: string, interviewers: readonly string[] = []): Script {
  const asks = interviewerTest(interviewers, [], false);
  const hasRole = interviewerTest();
  const isKnown = (label: string): boolean =>
    asks(label) || hasRole(label) || RESPONDENT.test(label) || label.toLowerCase() === person.toLowerCase();
  const cues = timedCues(text, isKnown);
  return cues ? scriptOfCues(cues) : plainScript(text, isKnown);
}

export function speakersOf({ passages }: Script): { name: string; turns: number }[] {
  return [...groupBy(passages, ({ speaker }) => speaker?.toLowerCase()).values()].flatMap((turns) =>
    turns[0].speaker === undefined ? [] : [{ name: turns[0].speaker, turns: turns.length }],
  );
}

/** One person's transcript, in any of the forms that `scriptOf` knows. */
export function importTranscript(
  text: string,
  file: string,
  source: string,
  person: string,
  interviewers: readonly string[] = [],
): Imported {
  return importScript(scriptOf(text, person, interviewers), file, source, person, interviewers);
}

/** Tells the person's turns from the interviewer's, which become their questions. */
export function importScript(
  script: Script,
  file: string,
  source: string,
  person: string,
  interviewers: readonly string[] = [],
): Imported {
  const { text, passages } = script;
  const result: Imported = {
    kind: 'transcript',
    read: passages.length,
    people: [],
    rejected: [],
    warnings: [],
    mapped: [],
  };
  const speakers = speakersOf(script);
  const asks = interviewerTest(
    interviewers,
    speakers.map(({ name }) => name),
  );
  const own = ownSpeaker(speakers, asks, person, file)?.toLowerCase();
  const opensWithQuestion = ({ start, end }: Passage): boolean => /^[^\n]*\?(\n|$)/.test(text.slice(start, end));
  const isNamed = own === undefined || own === person.toLowerCase() || RESPONDENT.test(own);
  // The one speaker with a label may be the one who asks.
  if (speakers.length === 1 && !isNamed && 2 * passages.filter(opensWithQuestion).length > passages.length)
    throw new InputError(
      `it is unclear who interviews: "${speakers[0].name}" is the only speaker named, and asks questions. Label the answers too, and pass --interviewer`,
      file,
    );
  const hasInterviewer = speakers.some(({ name }) => asks(name));
  const roleOf = ({ speaker, start, end }: Passage, index: number): 'own' | 'asks' | 'other' => {
    if (speaker !== undefined)
      return speaker.toLowerCase() === own ? 'own' : asks(speaker) || !hasInterviewer ? 'asks' : 'other';
    if (speakers.length > 0) return 'other';
    return text[end - 1] === '?' && end - start <= LONGEST_QUESTION && index + 1 < passages.length ? 'asks' : 'own';
  };
  const roles = passages.map(roleOf);

  const turns: Turn[] = [];
  let question: string | undefined;
  for (const [index, { speaker, start, end, line }] of passages.entries()) {
    if (roles[index] === 'own') {
      if (end > start) turns.push({ start, end, ...(question && { question }) });
    } else if (roles[index] === 'asks') {
      const continues = roles[index - 1] === 'asks' && passages[index - 1].speaker === speaker;
      question = `${continues ? `${question} ` : ''}${text.slice(start, end).replace(/\s+/g, ' ')}`;
      // Each turn keeps a copy, so a lecture is cut to its end.
      question = question.slice(-LONGEST_CONTEXT);
    } else {
      const why = speaker ? `"${speaker}" is neither the person nor the interviewer` : 'text before the first speaker';
      result.rejected.push({ where: `${file}:${line}`, why });
    }
  }
  if (turns.length === 0)
    throw new InputError(passages.length === 0 ? 'the file is empty' : 'only the interviewer speaks', file);
  const questions = roles.filter((role) => role === 'asks').length;
  if (speakers.length === 0 && (script.timed || questions > 0)) {
    const except = questions > 0 ? `, except ${counted(questions, 'paragraph')} that ask a question` : '';
    result.warnings.push(`${file} names no speakers, so its words are taken as ${person}'s own${except}`);
  }
  result.people.push({ person, source, document: { source, person, text, turns } });
  return result;
}
