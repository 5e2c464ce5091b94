import { type Agent, type BuildOptions, type BuildResult, build, openStudy } from '../../src/index.js';
import type { SignedLink } from './passages.js';
import { type Text, withTable } from './scratch.js';

export interface ReadTexts {
  /** For each text in turn. One that could not be read has none. */
  links: SignedLink[][];
  result: BuildResult;
}

/** Builds a study with a person for each text and nothing merged, and takes each agent's `stated` links. */
export function readTexts(texts: readonly Text[], options: BuildOptions): Promise<ReadTexts> {
  return withTable(texts, async (table, directory) => {
    const result = await build(directory, [table], { ...options, matcher: 'none' });
    const study = openStudy(directory);
    try {
      return { links: texts.map(({ id }) => statedLinks(study.agent(id))), result };
    } finally {
      study.close();
    }
  });
}

/** A denial counts as a link, with sign 0. */
function statedLinks(agent: Agent | undefined): SignedLink[] {
  const labels = new Map(agent?.concepts.map(({ id, label }) => [id, label]));
  return (agent?.links ?? [])
    .filter(({ origin }) => origin === 'stated')
    .map(({ from, to, weight }) => ({
      cause: labels.get(from) ?? from,
      effect: labels.get(to) ?? to,
      sign: Math.sign(weight),
    }));
}
