import type { Evidence } from '../network/agent.js';
import type { SourceDocument } from '../sources/document.js';
import { findQuote } from '../sources/find-quote.js';
import type { Store } from './store.js';

export function documentsOf(store: Store, person: string): SourceDocument[] {
  return store.inputsOf(person).flatMap(({ input }) => input.document ?? []);
}

/** The quote is in the person's own turns, in some stored source. */
export function isVerified({ quote, start }: Evidence, documents: readonly SourceDocument[]): boolean {
  return documents.some((document) => findQuote(document, quote, start) !== undefined);
}
