import type { Agent } from '../../network/agent.js';
import { resolveAgent } from '../../population/resolve-names.js';
import type { SourceDocument } from '../../sources/document.js';
import { findQuote } from '../../sources/find-quote.js';
import { type EditRecord, listEdits } from '../edit-links.js';
import { listMerges, type MergeList } from '../edit-merges.js';
import { documentsOf } from '../evidence.js';
import type { Study } from '../study.js';

export interface PersonView {
  /** Every quote's offsets are found afresh in `documents`, and are absent if it is not there. */
  agent: Agent;
  documents: SourceDocument[];
  edits: EditRecord[];
  /** The study's merges into concepts that this person holds. */
  merges: MergeList['merges'];
  /** The agent came whole from a file, so merges do not change it. */
  imported: boolean;
}

/** One person's graph beside the words that it came from. */
export function personView(study: Study, person: string): PersonView {
  const agent = resolveAgent(study, person);
  const documents = documentsOf(study.store, agent.id);
  const located = (evidence: Agent['links'][number]['evidence']): typeof evidence =>
    evidence.map(({ start, end: _end, ...quoted }) => {
      const named = (document: SourceDocument): number => Number(document.source === quoted.source);
      for (const document of documents.toSorted((a, b) => named(b) - named(a))) {
        const found = findQuote(document, quoted.quote, start);
        if (found) return { ...quoted, source: document.source, start: found.start, end: found.end };
      }
      return quoted;
    });
  return {
    agent: {
      ...agent,
      concepts: agent.concepts.map((concept) =>
        concept.anchor
          ? { ...concept, anchor: { ...concept.anchor, evidence: located(concept.anchor.evidence) } }
          : concept,
      ),
      links: agent.links.map((link) => ({ ...link, evidence: located(link.evidence) })),
    },
    documents,
    edits: listEdits(study).filter((edit) => edit.person === agent.id),
    merges: listMerges(study).merges.filter(({ into }) => agent.concepts.some(({ id }) => id === into)),
    imported: study.store.isImported(agent.id),
  };
}
