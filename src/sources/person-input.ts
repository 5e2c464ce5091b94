import type { Rejection } from '../core/errors.js';
import type { SourceDocument, Turn } from './document.js';

export interface DrawnLink {
  cause: string;
  effect: string;
  /** On [-1, 1]. */
  rating: number;
  /** False when the source gives only a sign, which `rating` then holds as 1 or -1. */
  hasStrength: boolean;
  /** The answers that the source cites for the link, with their offsets in the person's document. */
  evidence?: (Turn & { source: string; quote: string })[];
}

/** What one source file says about one person. The study stores it, so that agents can be rebuilt without the file. */
export interface PersonInput {
  person: string;
  source: string;
  document?: SourceDocument;
  drawn?: DrawnLink[];
  attributes?: Record<string, string>;
  weight?: number;
  /** Their own rating of the first topic, on [0, 1], and the cell that it came from. */
  rating?: { share: number; cell: string };
}

/** How to read tables and transcripts that do not explain themselves. */
export interface InputOptions {
  idColumn?: string;
  textColumns?: string[];
  stanceColumn?: string;
  /** The ends of the stance column's scale. */
  scale?: [min: number, max: number];
  weightColumn?: string;
  attributes?: string[];
  /** The column of links' signs or weights, where its name is not a usual one. */
  signColumn?: string;
  /** The rating of the strongest possible link, where that is not 1. */
  linkScale?: number;
  /** Use a Qualtrics export's unfinished responses too. */
  keepUnfinished?: boolean;
  /** Speakers whose words are questions, not beliefs. */
  interviewers?: string[];
}

/** One file, read. Every row is accounted for: `read` is the rows kept plus those in `rejected`. */
export interface Imported {
  kind: string;
  read: number;
  people: PersonInput[];
  rejected: Rejection[];
  warnings: string[];
  /** The columns named in the options that this file has. */
  mapped: string[];
}
