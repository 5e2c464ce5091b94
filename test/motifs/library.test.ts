import { describe, expect, it } from 'vitest';
import { listMotifs } from '../../src/index.js';
import { bindMotif } from '../../src/motifs/bind-motif.js';
import { motifInstances } from '../../src/motifs/match-motifs.js';
import { scratch } from '../support/minds.js';

const library = listMotifs(scratch());
const own = (links, rest = '') =>
  `format: 1\nid: mine\nname: Mine\nexplanation: A pattern.\nroles:\n  policy: [policy]\n  harm: [risk]\nlinks:\n${links}${rest}`;
const LINK = '  - { from: policy, to: harm, sign: "+" }\n';

describe('the motif library', () => {
  it('has 25 motifs, each with examples on two topics', () => {
    expect(library).toHaveLength(25);
    for (const { examples } of library) expect(new Set(examples.map(({ topic }) => topic)).size).toBe(2);
  });

  it.each(library)('can tell $id from every other motif', (motif) => {
    const kindings = Object.entries(motif.roles).reduce(
      (partial, [role, kinds]) =>
        partial.flatMap((bound) => kinds.map((kind) => ({ ...bound, [role]: { id: role, kind } }))),
      [{}],
    );
    expect(kindings.some((concepts) => motifInstances(bindMotif(motif, concepts), library)[0].motif === motif.id)).toBe(
      true,
    );
  });

  it("takes a study's own motif", () => {
    expect(listMotifs(scratch({ 'motifs/mine.yaml': own(LINK) })).at(-1).id).toBe('mine');
  });

  it.each([
    [
      'a link to no role',
      own(`${LINK}  - { from: harm, to: ghost, sign: "-" }\n`),
      /mine.yaml:10: .*"ghost" is unbound/,
    ],
    ['a role in no link', own('  - { from: policy, to: policy, sign: "+" }\n'), /mine.yaml:7: roles.harm.*unbound/],
    [
      'an example that skips a role',
      own(LINK, 'examples:\n  - { topic: t, says: s, roles: {} }\n'),
      /mine.yaml:11: .*"harm" is unbound/,
    ],
  ])('names the line of %s', (_, text, message) => {
    expect(() => listMotifs(scratch({ 'motifs/mine.yaml': text }))).toThrow(message);
  });
});
