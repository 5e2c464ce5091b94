import { describe, expect, it } from 'vitest';
import { findQuote } from '../../src/sources/find-quote.js';
import { docx, paragraph, read, sample, turnsOf } from './files.js';

const TURNS = [
  ['Do trams raise crime?', "I doubt it. A tram would cut traffic, and that's good for the café."],
  ['Anything else?', 'Less traffic means less noise.'],
];
const dialogue = (ask, answer, gap = '\n') =>
  TURNS.flatMap(([question, words]) => [ask + question, answer + words]).join(gap);
const paragraphs = (text) => docx(text.split('\n\n').map(paragraph).join(''));
const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;
const sam = { interviewers: ['sam'] };

describe("every form gives the person's turns, and only theirs", () => {
  it.each([
    ['plain', sample('plain.txt')],
    ['Q and A', dialogue('Q: ', 'A: ')],
    ['Q. and A.', dialogue('Q1. ', 'A. ')],
    ['a role in brackets', dialogue('Jo Tan (Interviewer): ', 'Lind, Ada (she/her): ')],
    ['lower-case names', dialogue('sam: ', 'lind: ')],
    ['Markdown', `# Wave 2\n\n${dialogue('**Sam:** ', '**Bo**: ', '\n\n')}`],
    ['tabs', dialogue('Interviewer\t', 'Participant\t')],
    ['roles on their own lines', dialogue('INTERVIEWER\n', 'RESPONDENT\n', '\n\n')],
    ['times before names', dialogue('[00:01:02] Sam: ', '00:01:09 Bo: ')],
    ['times after names', dialogue('Sam (00:12): ', 'Bo [00:19]: ')],
    ["Zoom's saved captions", dialogue('[Sam Ortiz] 10:00:01\n', '[Bo] 10:00:09\n', '\n\n')],
    ['Zoom', sample('zoom.vtt').replaceAll('\n', '\r\n')],
    ['Teams', sample('teams.vtt')],
    ['SRT', sample('captions.srt')],
    ['Otter', sample('otter.txt')],
    ['Word with soft line breaks', docx(paragraph(dialogue('Q: ', 'A: ')))],
    [
      'Teams in Word',
      paragraphs(dialogue('0:0:0.0 --> 0:0:1.250\nSam Ortiz\n', '0:0:2.90 --> 0:0:4.480\nBo Ek\n', '\n\n')),
    ],
    [
      'Teams in Word today',
      paragraphs(
        `Meeting\n\nSam Ortiz started transcription\n\n${dialogue('\nSam Ortiz   0:03\n', '\nBo Ek   0:09\n', '\n\n')}`,
      ),
    ],
    [
      'a table in Word',
      docx(
        `<w:tbl>${TURNS.map(([q, a]) => `<w:tr>${cell('Interviewer')}${cell(q)}</w:tr><w:tr>${cell('Bo:')}${cell(a)}</w:tr>`).join('')}</w:tbl>`,
      ),
    ],
    ['a table of speakers', `speaker;text\n${dialogue('Sam;', 'Bo;')}`],
    ['a table of people and speakers', `person;speaker;text\n${dialogue('p1;Sam;', 'p1;Bo;')}`],
    ['a table with the interviewer as a person', `person;text\n${dialogue('Interviewer;', 'p1;')}`],
    ['no labels', dialogue('', '', '\n\n')],
  ])('%s', async (_, content) => {
    const { people } = await read(content, sam, 'p1.dat');
    expect(people.map(turnsOf)).toEqual([TURNS]);
    expect(findQuote(people[0].document, 'a tram would cut traffic')).toBeDefined();
    expect(findQuote(people[0].document, 'trams raise crime')).toBeUndefined();
  });
});

it('knows a transcript under the name of a table', async () => {
  expect((await read(sample('plain.txt'), {}, 'p1.csv')).people.map(turnsOf)).toEqual([TURNS]);
});

it.each([
  sample('zoom.vtt'),
  sample('otter.txt'),
  dialogue('Speaker 1: ', 'Speaker 2: '),
  'Jo: Do trams raise crime?\nbo ek: No.',
  dialogue('Jo: ', '', '\n\n'),
  'Notes from the market\nJo: Do trams raise crime?\nBo: No.',
  `person;speaker;text\n${dialogue('p1;Jo;', 'p1;Bo;')}`,
])('asks who interviews when that is unclear (%#)', async (content) => {
  await expect(read(content, {}, 'p1.txt')).rejects.toThrow(/unclear who interviews.*--interviewer/);
});

it('takes the speaker whom the file is named after', async () => {
  expect((await read(sample('zoom.vtt'), {}, 'ada_lind.vtt')).people.map(turnsOf)).toEqual([TURNS]);
});

it('sets aside a heading and a passer-by', async () => {
  const { rejected, people } = await read(`Recorded in May\n${sample('plain.txt')}Waiter: Trams cause floods.\n`);
  expect(rejected.map(({ where }) => where)).toEqual(['ada.dat:1', 'ada.dat:7']);
  expect(people.map(turnsOf)).toEqual([TURNS]);
});

it.each([
  'My worry is this: trams raise taxes.\nNote: I own a shop, I\nwalk, and I leave at 8:30\nor so, and get back at 17:45',
  'Well, trams cut traffic.\nAlso, they cut noise.\nStill, they cost money.',
])('leaves prose whole (%#)', async (text) => {
  expect((await read(text)).people.map(turnsOf)).toEqual([[[undefined, text]]]);
});

it('joins captions that name nobody, and says so', async () => {
  const result = await read(
    '1\n00:00:01,000 --> 00:00:02,000\nTrams cut\ntraffic by\n\n2\n00:00:02,000 --> 00:00:03,000\n20\n\n3\n00:00:03,000 --> 00:00:04,000\npercent.\n',
  );
  expect(result.people.map(turnsOf)).toEqual([[[undefined, 'Trams cut traffic by 20 percent.']]]);
  expect(result.warnings[0]).toMatch(/names no speakers/);
});

it('does not copy a long question into every turn', async () => {
  const [{ document }] = (await read(`Q: ${'why '.repeat(5000)}not?\nA: No.`)).people;
  expect(document.turns[0].question).toMatch(/^.{1996}not\?$/);
});

it('refuses a transcript in which only the interviewer speaks', async () => {
  await expect(read('Interviewer: Hello?\n')).rejects.toThrow(/only the interviewer/);
});

it('finds a quote across case, spaces and quotation marks, but not inside a word', async () => {
  const [{ document }] = (await read('It’s  unsafe\nat night.')).people;
  expect(findQuote(document, "it's unsafe at night")).toMatchObject({ start: 0, end: 21 });
  expect(findQuote(document, 'safe at night')).toBeUndefined();
});
