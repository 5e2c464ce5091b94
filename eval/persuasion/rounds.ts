import { readFileSync } from 'node:fs';
import { dataPath } from '../data.js';

/** Index 0 is the proposition, and index n the nth of `nodes`. */
export interface Graph {
  nodes: string[];
  edges: { from: number; to: number; positive_influence: boolean }[];
}

/** All that a prediction may see: neither the person's turns nor any later rating. */
export interface Round {
  id: string;
  /** Rounds with the same person stay in one fold. */
  person: string;
  proposition: string;
  side: 1 | -1;
  before: number;
  messages: string[];
  graph: Graph;
}

export interface Outcome {
  after: number;
  /** The four supporting beliefs, where they were rated. */
  beliefs?: { before: number[]; after: number[] };
}

interface Row {
  id: number;
  target_id: number | null;
  proposition: string;
  control: boolean;
  persuader_supports: boolean;
  pre: number;
  post: number;
  messages: { role: string; content: string }[];
  graph: Graph | null;
  node_pre: Record<string, number> | null;
  node_post: Record<string, number> | null;
}

/** The treated rounds of Moore et al. (arXiv 2606.05330). A round with no graph takes its proposition's from another. */
export function loadRounds(): { rounds: Round[]; outcomes: Outcome[] } {
  const lines = readFileSync(dataPath('persuasion', 'rounds.jsonl'), 'utf8').trim().split('\n');
  const all = lines.map((line) => JSON.parse(line) as Row);
  const treated = all.filter(({ control }) => !control);
  const graphOf = (row: Row): Graph =>
    row.graph ??
    all.find((other) => other.graph && other.proposition === row.proposition)?.graph ?? { nodes: [], edges: [] };
  const listed = (ratings: Record<string, number>): number[] =>
    Object.keys(ratings).map((_, at) => ratings[`Belief_${at + 1}`]);
  return {
    rounds: treated.map((row) => ({
      id: `round-${row.id}`,
      person: row.target_id === null ? `round-${row.id}` : `person-${row.target_id}`,
      proposition: row.proposition,
      side: row.persuader_supports ? 1 : -1,
      before: row.pre,
      messages: row.messages.filter(({ role }) => role === 'persuader').map(({ content }) => content),
      graph: graphOf(row),
    })),
    outcomes: treated.map(({ post, node_pre, node_post }) => ({
      after: post,
      ...(node_pre && node_post && { beliefs: { before: listed(node_pre), after: listed(node_post) } }),
    })),
  };
}
