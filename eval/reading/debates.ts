import { readFileSync } from 'node:fs';
import { loadRulesReader } from '../../src/index.js';
import { dataPath } from '../data.js';

/** One person's arguments in Salvi et al. 2025. The side was assigned, and not everyone kept to it. */
interface Debater {
  participantId: string;
  topic: string;
  side: string;
  text_all: string;
}

const lines = readFileSync(dataPath('debates', 'participants.jsonl'), 'utf8').trim().split('\n');
const debaters = lines.map((line) => JSON.parse(line) as Debater);
const started = process.cpuUsage();
const reader = await loadRulesReader();
let [linked, sided, agreeing] = [0, 0, 0];
for (const { participantId: person, topic, side, text_all: text } of debaters) {
  const document = { source: 'debates', person, text, turns: [{ start: 0, end: text.length }] };
  const { claims, positions } = await reader.read(document, [{ name: topic, aliases: [] }]);
  if (claims.some(({ cause }) => cause.topic === topic)) linked++;
  sided += positions.length;
  agreeing += positions.filter((position) => position.side.endsWith(side === 'Pro' ? 'for' : 'against')).length;
}
const { user, system } = process.cpuUsage(started);
console.log(`${debaters.length} people read in ${((user + system) / 1e6).toFixed(1)} s of processor time
  ${linked} have a claim that starts at the policy
  ${sided} have a side, which for ${agreeing} is the one that they were assigned`);
