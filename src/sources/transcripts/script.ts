/** Consecutive words by one speaker: `text.slice(start, end)` of their script. */
export interface Passage {
  speaker: string | undefined;
  start: number;
  end: number;
  line: number;
}

/** A transcript cut into passages, before it is known whose they are. */
export interface Script {
  text: string;
  passages: Passage[];
  /** From a recording, which is likely to have more than one voice. */
  timed?: boolean;
}

export interface Cue {
  speaker: string | undefined;
  words: string;
  line: number;
}

const LISTENING = /^(m+[- ]?h*m+|uh[- ]?huh|yeah|yes|right|ok(ay)?|sure|i see)[.,!]?$/i;

/** Joins each speaker's run of cues into one turn, also across a listener's "mm-hmm" in the middle of a sentence. */
export function scriptOfCues(all: Cue[]): Script {
  const cues = all.filter(({ words }) => words.trim() !== '');
  const turns: (Omit<Cue, 'words'> & { pieces: string[] })[] = [];
  for (const [index, cue] of cues.entries()) {
    const last = turns.at(-1);
    const speaker = cue.speaker ?? last?.speaker;
    const words = cue.words.replace(/\s+/g, ' ').trim();
    const interrupts =
      last && cues[index + 1]?.speaker === last.speaker && !/[.?!]["”]?$/.test(last.pieces.at(-1) ?? '');
    if (last && last.speaker === speaker) last.pieces.push(words);
    else if (!interrupts || !LISTENING.test(words)) turns.push({ speaker, pieces: [words], line: cue.line });
  }
  let text = '';
  const passages = turns.map(({ speaker, pieces, line }): Passage => {
    text += `${text && '\n\n'}${speaker === undefined ? '' : `${speaker}: `}`;
    const start = text.length;
    text += pieces.join(' ');
    return { speaker, start, end: text.length, line };
  });
  return { text, passages, timed: true };
}
