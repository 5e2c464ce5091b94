import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { readNetwork } from '../../src/formats/read-network.js';

const BIF = `network garden { }
variable rain { type discrete [ 2 ] { no, yes }; }
variable hose { type discrete [ 2 ] { off, on }; }
variable lawn { type discrete [ 2 ] { dry, wet }; }
probability ( rain ) { table 0.75, 0.25; }
probability ( hose ) { table 0.5, 0.5; }
probability ( lawn | rain, hose ) {
  (no, off) 1, 0;
  (yes, off) 0.25, 0.75;
  (no, on) 0.5, 0.5;
  (yes, on) 0, 1;
}`;
const NET = `% a comment
net { note = "50% \\"sure\\"; }"; }
discrete node rain { states = ("no" "yes"); position = (1 2); }
node hose { states = (off on ); }
node lawn { states = ("dry" "wet"); }
potential (rain |) { data = (0.75 0.25); }
potential (hose) { data = (0.5 0.5); experience = 3; }
potential (lawn | rain hose) { data = (((1 0) % rain=no
  (0.5 0.5))
  ((0.25 0.75) (0 1))); }`;
const XMLBIF = `  <?xml version="1.0"?>
<!DOCTYPE BIF [ <!ELEMENT BIF ( NETWORK )*> <!ENTITY word "yes"> ]>
<BIF VERSION="0.3"><NETWORK>
<VARIABLE TYPE="nature"><NAME>rain</NAME><OUTCOME>no</OUTCOME><OUTCOME>yes</OUTCOME></VARIABLE>
<VARIABLE><NAME>hose</NAME><OUTCOME>off</OUTCOME><OUTCOME><![CDATA[on]]></OUTCOME></VARIABLE>
<VARIABLE><NAME>lawn</NAME><OUTCOME>dry</OUTCOME><OUTCOME>wet</OUTCOME></VARIABLE>
<DEFINITION><FOR>rain</FOR><TABLE>0.75 0.25</TABLE></DEFINITION>
<DEFINITION><FOR>hose</FOR><TABLE>0.5 0.5</TABLE></DEFINITION>
<DEFINITION><FOR>lawn</FOR><GIVEN>rain</GIVEN><GIVEN>hose</GIVEN>
<TABLE>1 0 0.5 0.5 <!-- rain --> 0.25 0.75 0 1</TABLE></DEFINITION>
</NETWORK></BIF>`;
const XDSL = `<smile version="1.0" id="garden"><nodes>
<cpt id="rain"><state id="no"/><state id="yes"/><probabilities>0.75 0.25</probabilities></cpt>
<cpt id="hose"><state id="off"/><state id="on"/><probabilities>0.5 0.5</probabilities></cpt>
<cpt id="lawn"><state id="dry"/><state id="wet"/><parents>rain hose</parents>
<probabilities>1 0 0.5 0.5 0.25 0.75 0 1</probabilities></cpt>
</nodes></smile>`;
const FILES = Object.entries({ BIF, NET, XMLBIF, XDSL });

const table = (id, states, parents, ...rows) => ({ id, states, parents, mechanism: { type: 'table', rows } });
const GARDEN = [
  table('rain', ['no', 'yes'], [], [0.75, 0.25]),
  table('hose', ['off', 'on'], [], [0.5, 0.5]),
  table('lawn', ['dry', 'wet'], ['rain', 'hose'], [1, 0], [0.5, 0.5], [0.25, 0.75], [0, 1]),
];
const read = (text) => readNetwork(text, 'garden').variables;

describe('readNetwork', () => {
  it.each(FILES)('reads %s, also with a BOM and CRLF', (_, text) => {
    expect(read(text)).toEqual(GARDEN);
    expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(GARDEN);
  });

  it.each([
    ['a default row', BIF.replace('(no, on)', 'default')],
    ['a whole table', BIF.replace(/\(no, off\)[^}]*/, 'table 1 0.5 0.25 0 0 0.5 0.75 1;')],
    ['comments', `/* variable x { */ // it's "odd\n${BIF.replace('0.75,', '0.75, /* ; */')}`],
    ['properties', BIF.replaceAll('; }', '; property "a; }" ; property url = https://example.org; }')],
    ['quoted names without commas', BIF.replace(/rain|hose|lawn|yes|off/g, '"$&"').replace(/[,|]/g, '')],
    ['a Hugin class', `class garden { inputs = (); ${NET.slice(NET.indexOf('discrete'))} }`],
    [
      'XDSL from pyAgrum, which lists parents backwards',
      XDSL.replace('rain hose', 'hose rain').replace(
        '</nodes>',
        '$&<extensions><genie app="aGrUM 3.3.1"/></extensions>',
      ),
    ],
    ['counts in a Hugin table', NET.replace('(0.75 0.25)', '(30 10)')],
  ])('reads %s', (_, text) => expect(read(text)).toEqual(GARDEN));

  it.each(['>=7.5', 'a/b', '12+', 'light rain', '(0_5]', '[5_9)', 'été'])('keeps the state name %s', (state) => {
    expect(read(BIF.replaceAll('yes', state))).toEqual([{ ...GARDEN[0], states: ['no', state] }, ...GARDEN.slice(1)]);
  });

  it('names the unlabelled states of a Hugin interval node', () => {
    expect(read(NET.replace('("no" "yes");', '("" ""); state_values = (0 1 5);'))[0].states).toEqual([
      '0 - 1',
      '1 - 5',
    ]);
  });

  it('reads a deterministic GeNIe node', () => {
    const node = `<deterministic id="shoes"><state id="clean"/><state id="muddy"/><parents>lawn</parents>
      <resultingstates>muddy clean</resultingstates></deterministic></nodes>`;
    expect(read(XDSL.replace('</nodes>', node))[3]).toEqual(
      table('shoes', ['clean', 'muddy'], ['lawn'], [0, 1], [1, 0]),
    );
  });

  it('normalises a row that misses 1 by rounding', () => {
    expect(read(BIF.replace('table 0.5, 0.5', 'table 0.4999, 0.4999'))).toEqual(GARDEN);
  });

  it.each([
    [BIF.replace('0.25, 0.75', '0.25, 0.74'), /line 9: variable "lawn": a row sums to 0.99/],
    [BIF.replace('0.25, 0.75', '25, 75'), /line 9: variable "lawn": a row sums to 100/],
    [NET.replace('(0.25 0.75)', '(0.25 0.5)'), /line 10: variable "lawn": a row sums to 0.75/],
    [BIF.replace('0.25, 0.75', '-0.25, 1.25'), /line 9: variable "lawn".*negative/],
    [BIF.replace('0.25, 0.75', 'NaN, 1'), /line 9: variable "lawn".*not a finite/],
    [XDSL.replace('0.25 0.75', '1e999 0'), /line 5: variable "lawn".*not a finite/],
    [BIF.replace('(no, on) 0.5, 0.5;', ''), /line 7: variable "lawn": the row \(no, on\) is missing/],
    [BIF.replace('(no, on)', '(no, off)'), /line 10: variable "lawn".*repeated/],
    [BIF.replace('(no, on)', '(no, onn)'), /line 10: variable "lawn": unknown state.*"onn". Nearest: "on"/],
    [BIF.replace('| rain', '| rian'), /line 7: variable "lawn": unknown parent "rian"/],
    [BIF.replace('( rain ) { table', '( rain | lawn ) { default'), /line 5.*cycle: rain -> lawn -> rain/],
    [BIF.slice(0, -6), /line 11: variable "lawn".*truncated/],
    [XMLBIF.slice(0, -50), /line 10: variable "lawn".*truncated/],
    [XMLBIF.replace('>yes<', '>&word;<'), /line 4: variable "rain".*undefined entity/],
    [BIF.replace('[ 2 ]', '[ 99999999999 ]'), /line 2: variable "rain": 99999999999 states/],
    [XDSL.replace(/cpt( id="lawn"[\s\S]*)cpt/, 'noisymax$1noisymax'), /line 4: variable "lawn": <noisymax>/],
    [NET.replace('node hose', 'decision hose'), /line 4: variable "hose": "decision" is not supported/],
    ['person,text', /not a BIF/],
    ['', /empty/],
  ])('refuses fault %# by name and line', (text, message) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(message);
  });

  const declare = (id, parents) =>
    `variable ${id} { type discrete [2] {a, b}; } probability (${id} | ${parents}) { default 0.5 0.5; }\n`;

  it('refuses a huge table before building it', () => {
    const roots = Array.from({ length: 60 }, (_, at) => `r${at}`);
    const text = roots.map((id) => declare(id, '')).join('') + declare('all', roots);
    expect(() => read(text)).toThrow(/line 61: variable "all": its table is too large/);
  });

  it('does not recurse on long chains or deep nesting', () => {
    const chain = Array.from({ length: 15_000 }, (_, at) => declare(`v${at}`, at < 14_999 ? `v${at + 1}` : ''));
    expect(read(chain.join(''))).toHaveLength(15_000);
    expect(() => read(`<BIF>${'<a>'.repeat(50_000)}`)).toThrow(InputError);
    expect(() => read(NET.replace('(0.75', '('.repeat(50_000)))).toThrow(InputError);
  });

  it.each(FILES)('refuses %s cut short anywhere', (_, text) => {
    for (let end = 0; end < text.length; end++) expect(() => read(text.slice(0, end))).toThrow(InputError);
  });

  it.each(FILES)('gives a sound model or an InputError for damaged %s', (_, text) => {
    const junk = fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom(...text.split(/\b/), '"', '/*', '__proto__'));
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(12), junk), { minLength: 1, maxLength: 3 });
    const property = fc.property(edits, (changes) => {
      const damaged = changes.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text);
      let variables = [];
      try {
        variables = read(damaged);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.where).toMatch(/^garden, line \d+$/);
      }
      for (const row of variables.flatMap(({ mechanism }) => mechanism.rows)) {
        expect(row.reduce((sum, value) => sum + value)).toBeCloseTo(1, 12);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
