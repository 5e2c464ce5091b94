import { InputError, messageOf } from '../core/errors.js';
import { checkNesting, checkSize } from './limits.js';

const [QUOTE, BACKSLASH] = [34, 92];

/** Calls `onClose` with the span of each object or list, and how many others enclose it. Refuses deep nesting. */
export function walkJson(
  text: string,
  where: string,
  onClose?: (start: number, end: number, depth: number) => void,
): void {
  const open: number[] = [];
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) at += code === BACKSLASH ? 1 : 0;
    else if (code === 123 || code === 91) checkNesting(open.push(at), where);
    else if (code === 125 || code === 93) {
      const start = open.pop();
      if (start !== undefined) onClose?.(start, at + 1, open.length);
    }
  }
}

export function parseJson(text: string, file: string): unknown {
  checkSize(text.length, 'JSON or XML file', file);
  walkJson(text, file);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const where = position === undefined ? file : `${file}:${text.slice(0, Number(position)).split('\n').length}`;
    throw new InputError(`this is not valid JSON (${messageOf(error)})`, where);
  }
}
