import { labelsOf, looksLikeName } from './labels.js';
import type { Cue } from './script.js';

const TIME = String.raw`\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?`;
const RANGE = new RegExp(String.raw`^${TIME}\s*-->\s*${TIME}`);
/** Otter, and Teams today: "Name  0:12". Zoom's saved captions: "[Name] 10:04:12". Rev: "Name (00:12):". */
const NAME_AND_TIME = new RegExp(
  String.raw`^(?:\[([^\]]{1,60})\] |(\S.{0,59}?)(\s{2,8}|\t| (?=[([\d])))[([]?${TIME}[)\]]?:?$`,
);
const LEADING_TIME = new RegExp(String.raw`^(?:[([]${TIME}[)\]]|${TIME}(?=$|\s+(?:- )?[^\s:][^:]{0,50}:\s))\s*(?:- )?`);
const TIME_IN_LABEL = new RegExp(String.raw`^([^:]{1,50}?) ?[([]${TIME}[)\]]:?(?=\s)`);
const FURNITURE = /^Transcribed by https?:\/\/otter\.ai|^.{1,60} (started|stopped) transcription$/i;
const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  lrm: '',
  rlm: '',
};

/** The cues of a transcript with times in it: captions, Teams, Otter and their like. Undefined for any other text. */
export function timedCues(text: string, isKnown: (label: string) => boolean): Cue[] | undefined {
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.trim());
  const most = (pattern: RegExp): boolean => lines.filter((line) => pattern.test(line)).length > 1;
  if (lines.some((line) => RANGE.test(line))) return labelled(captionCues(lines), isKnown);
  const headed = headedCues(lines, isKnown);
  if (headed) return headed;
  if (!most(LEADING_TIME) && !most(TIME_IN_LABEL)) return undefined;
  const cues = lines.map((line, index) => ({
    speaker: undefined,
    words: FURNITURE.test(line) ? '' : line.replace(LEADING_TIME, '').replace(TIME_IN_LABEL, '$1:'),
    line: index + 1,
  }));
  return labelled(cues, isKnown);
}

function labelled(cues: Cue[], isKnown: (label: string) => boolean): Cue[] {
  if (cues.some(({ speaker }) => speaker !== undefined)) return cues;
  const labels = labelsOf(
    cues.map(({ words }) => words),
    isKnown,
  );
  let speaker: string | undefined;
  return cues.map((cue, at) => {
    speaker = labels[at]?.speaker ?? speaker;
    return { ...cue, speaker, words: cue.words.slice(labels[at]?.length ?? 0) };
  });
}

/** WebVTT, SRT, and Teams in Word, where the name is the line after the times. */
function captionCues(lines: string[]): Cue[] {
  const blocks: { line: number; body: string[] }[] = [];
  let isOpen = false;
  for (const [index, line] of lines.entries()) {
    const afterBlank = lines[index - 1] === '';
    const isCueId = RANGE.test(lines[index + 1] ?? '') && (/^\d+$/.test(line) || (afterBlank && !line.includes(' ')));
    if (RANGE.test(line)) {
      blocks.push({ line: index + 1, body: [] });
      isOpen = true;
    } else if (
      afterBlank &&
      (/^(NOTE|STYLE|REGION)\b/.test(line) || (lines[0].startsWith('WEBVTT') && RANGE.test(lines[index + 1] ?? '')))
    )
      isOpen = false;
    else if (
      isOpen &&
      line !== '' &&
      !isCueId &&
      !(/^\d+$/.test(line) && lines[index + 1] === '' && RANGE.test(lines[index + 2] ?? ''))
    )
      blocks[blocks.length - 1].body.push(line);
  }
  const isNamed = ({ body }: { body: string[] }): boolean =>
    body.length > 1 && body[0].length <= 60 && !/[:<]/.test(body[0]);
  const names = blocks.filter(isNamed).map(({ body }) => body[0]);
  const namesFirst =
    names.length >= 0.8 * blocks.length && (names.every(looksLikeName) || 2 * new Set(names).size <= names.length);
  return blocks.flatMap((block): Cue[] => {
    const { line, body } = block;
    if (namesFirst)
      return [
        {
          speaker: isNamed(block) ? body[0] : 'Unknown speaker',
          words: body.slice(isNamed(block) ? 1 : 0).join(' '),
          line,
        },
      ];
    const [before, ...voices] = body.join('\n').split(/<v(?:\.[\w.-]*)?\s([^<>]*)>/);
    const cues: Cue[] = before.split('\n').map((words) => ({ speaker: undefined, words: untagged(words), line }));
    for (let at = 0; at < voices.length; at += 2)
      cues.push({ speaker: untagged(voices[at]).trim() || 'Unknown speaker', words: untagged(voices[at + 1]), line });
    return cues;
  });
}

function untagged(text: string): string {
  return text
    .replace(/<\/?(?:[biuvc]|font|lang|ruby|rt|\d[\d:.]*)(?:[ .][^<>]*)?>|\{\\[^{}]*\}/g, '')
    .replace(/&(?:#(x[\da-f]{1,4}|\d{1,5})|(\w+));/gi, (whole, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(`0${code}`)) : Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : whole,
    );
}

/** A line with a name and a time, and then the words. */
function headedCues(lines: string[], isKnown: (label: string) => boolean): Cue[] | undefined {
  const headings = lines.map((line) => {
    const [, bracketed, name = bracketed, gap] = NAME_AND_TIME.exec(line) ?? [];
    // With one space it may be a sentence that ends in a time.
    return name &&
      !name.endsWith(':') &&
      (gap !== ' ' || isKnown(name) || (looksLikeName(name) && !/\d{4}|,$/.test(name)))
      ? name.trim()
      : undefined;
  });
  const first = headings.findIndex((name) => name !== undefined);
  const count = headings.filter((name) => name !== undefined).length;
  const opens = first >= 0 && lines.slice(0, first).every((line) => line === '') && /\s\s/.test(lines[first]);
  if (count < 2 && !opens && !(count === 1 && lines.some((line) => FURNITURE.test(line)))) return undefined;
  let speaker: string | undefined;
  return lines.map((line, index) => {
    speaker = headings[index] ?? speaker;
    const isWords = headings[index] === undefined && !FURNITURE.test(line);
    return { speaker, words: isWords ? line.replace(LEADING_TIME, '') : '', line: index + 1 };
  });
}
