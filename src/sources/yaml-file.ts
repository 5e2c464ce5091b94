import { isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from '../core/errors.js';
import { validate } from '../core/validate.js';

/** Parses YAML or JSON against a schema. Errors name the line. `007` stays text wherever the schema wants text. */
export function parseYaml<Schema extends z.ZodType>(text: string, file: string, schema: Schema): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset = 0): string => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  if (document.errors.length > 0) throw new InputError(document.errors[0].message, at(document.errors[0].pos[0]));
  const data = (): unknown => {
    try {
      return document.toJS() ?? {};
    } catch (error) {
      throw new InputError(messageOf(error), file);
    }
  };

  for (const issue of schema.safeParse(data()).error?.issues ?? []) {
    const node = document.getIn(issue.path, true);
    const wantsText = issue.code === 'invalid_type' && issue.expected === 'string';
    if (wantsText && isScalar(node) && node.value !== null) node.value = node.source;
  }
  const issue = schema.safeParse(data()).error?.issues[0];
  const path = issue?.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : (issue?.path ?? []);
  let offset: number | undefined;
  for (let depth = path.length; depth > 0 && offset === undefined; depth--) {
    offset = (document.getIn(path.slice(0, depth), true) as { range?: number[] } | undefined)?.range?.[0];
  }
  return validate(schema, data(), at(offset));
}
