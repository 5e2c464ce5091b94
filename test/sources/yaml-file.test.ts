import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { scenarioSchema } from '../../src/network/scenario.js';
import { decodeText } from '../../src/sources/decode-text.js';
import { parseYaml } from '../../src/sources/yaml-file.js';

const clean =
  'operations:\n  - op: do\n    concept: "007"\n    value: high\n    where: {zone: "01"}\n  - op: do\n    concept: rent\n    value: 0.8\n';
const parse = (content) =>
  parseYaml(decodeText(Buffer.from(content), 's.yaml').text, 's.yaml', scenarioSchema).operations;

it.each([
  ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['CR alone', clean.replaceAll('\n', '\r')],
  ['UTF-16', iconv.encode(clean, 'utf-16')],
  ['bare ids', clean.replaceAll('"', '')],
  [
    'curly quotation marks in Windows-1252',
    iconv.encode(clean.replace(/"(\d+)"/g, '“$1”').replace('high', '‘high’'), 'windows-1252'),
  ],
  ['capitals', clean.replace('do', 'Do').replace('high', 'High')],
  ['a decimal comma', clean.replace('0.8', '0,8')],
])('reads %s', (_, content) => {
  expect(parse(content)).toEqual([
    { op: 'do', concept: '007', value: 'high', where: { zone: '01' } },
    { op: 'do', concept: 'rent', value: 0.8 },
  ]);
});

it.each([
  [clean.replace('    value: high', '\tvalue: high'), /s.yaml:4: Tabs/],
  [clean.replace('    value: high', '\u00A0\u00A0\u00A0\u00A0value: high'), /s.yaml:4: .*no-break/],
  [clean.replace('high', 'huge'), /s.yaml:4: .*high, low/],
  [clean.replace('concept: rent', 'concept: rent\n    colour: red'), /s.yaml:8: .*colour/],
])('names the line (%#)', (content, message) => {
  expect(() => parse(content)).toThrow(message);
});
