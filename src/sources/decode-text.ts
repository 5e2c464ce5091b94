import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { InputError } from '../core/errors.js';

export interface DecodedText {
  text: string;
  /** Set when the encoding had to be guessed. */
  guessed?: string;
}

const SURE = 60;

/**
 * Text from a file's bytes: by its byte-order mark, else as strict UTF-8, else by detection. Lines end in LF, so that
 * quotes and offsets are the same on whichever system the file was saved.
 */
export function decodeText(bytes: Uint8Array, file: string): DecodedText {
  const decoded = decode(bytes, file);
  // Files that were joined or saved twice carry more marks, and DOS ends a file with Ctrl-Z.
  const text = decoded.text.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '');
  return { ...decoded, text: text.endsWith('\x1A') ? text.slice(0, -1) : text };
}

function decode(bytes: Uint8Array, file: string): DecodedText {
  if (bytes[0] === 0xff && bytes[1] === 0xfe && bytes[2] === 0 && bytes[3] === 0)
    return { text: iconv.decode(bytes, 'utf-32le') };
  const wide = wideEncoding(bytes);
  if (wide) return { text: iconv.decode(bytes, wide) };
  if (bytes.subarray(0, 4096).includes(0)) throw new InputError('this is not a text file', file);
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    // Detection mistakes short Western text for its neighbours, so only a confident verdict beats Windows-1252.
    const [best] = analyse(bytes.subarray(0, 65_536));
    const other =
      best && best.confidence >= SURE && !/^(ISO-8859-[129]|UTF)/.test(best.name) && iconv.encodingExists(best.name);
    const guessed = other ? best.name : 'windows-1252';
    return { text: iconv.decode(bytes, guessed), guessed };
  }
}

export function wideEncoding([first, second, third, fourth]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0 && third > 0 && fourth === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0 && third === 0 && fourth > 0))
    return 'utf-16be';
  return undefined;
}
