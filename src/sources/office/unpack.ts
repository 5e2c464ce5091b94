import { strFromU8, strToU8, Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import { InputError, messageOf } from '../../core/errors.js';
import { decodeText } from '../decode-text.js';
import { checkNesting, checkSize } from '../limits.js';

export interface OfficeFile {
  kind: 'workbook' | 'Word file';
  /** Its XML, by name. Pictures and other attachments are never unpacked. */
  parts: Map<string, string>;
}

const XML_PART = /\.(xml|rels)$/i;
/** Deflate expands about a thousandfold at most, so a step overshoots the limit by 16 MB at most. */
const STEP = 1 << 14;

/** Unpacks an xlsx or docx within the limits, so that the libraries that read it see only XML that was checked. */
export function unpack(bytes: Uint8Array, file: string): OfficeFile {
  try {
    const declared = new Map<string, number>();
    unzipSync(bytes, { filter: ({ name, originalSize }) => !declared.set(name, originalSize) });
    const has = (folder: string): boolean => [...declared.keys()].some((name) => name.startsWith(folder));
    if (!has('xl/') && !has('word/'))
      throw new InputError('this archive is not an xlsx or docx file. Unpack it, or save it as one of those', file);
    const kind = has('word/') ? 'Word file' : 'workbook';
    const check = (size: number): void => checkSize(size, `unpacked ${kind}`, file);
    check([...declared].reduce((total, [name, size]) => total + (XML_PART.test(name) ? size : 0), 0));
    const parts = new Map<string, string>();
    for (const [name, chunks] of inflateParts(bytes, check)) parts.set(name, checkedXml(chunks, file));
    return { kind, parts };
  } catch (error) {
    throw error instanceof InputError ? error : damaged(error, file);
  }
}

export function repack({ parts }: OfficeFile): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries([...parts].map(([name, xml]) => [name, strToU8(xml)])), { level: 0 });
}

export function damaged(error: unknown, file: string): InputError {
  return new InputError(`the file is damaged or cut short (${messageOf(error).slice(0, 200)})`, file);
}

/** The sizes that an archive declares may be wrong, so the bytes are counted as they come. */
function inflateParts(bytes: Uint8Array, check: (size: number) => void): Map<string, Uint8Array[]> {
  const parts = new Map<string, Uint8Array[]>();
  let size = 0;
  const archive = new Unzip((entry) => {
    if (!XML_PART.test(entry.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(entry.name, chunks);
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      size += chunk.length;
      check(size);
      chunks.push(chunk);
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP)
    archive.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
  return parts;
}

function checkedXml(chunks: Uint8Array[], file: string): string {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks.splice(0)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  const xml = bytes[0] >= 0xfe ? decodeText(bytes, file).text : strFromU8(bytes);
  if (/<!(DOCTYPE|ENTITY)/i.test(xml)) throw new InputError('the file declares XML entities, which are not read', file);
  let depth = 0;
  for (const [tag] of xml.matchAll(/<[^<>!?][^<>]*>/g)) {
    depth += tag[1] === '/' ? -1 : tag.at(-2) === '/' ? 0 : 1;
    checkNesting(depth, file);
  }
  return xml;
}
