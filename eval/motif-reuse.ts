/** Motif reuse against the shuffled null: across topics and people in the debates, and within each person of the example. */
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groups } from 'd3';
import { type Agent, build, motifReuse, openStudy } from '../src/index.js';
import { dataPath } from './data.js';
import { withTable } from './reading/scratch.js';

type Axis = Awaited<ReturnType<typeof motifReuse>>;

async function agentsOf(folder: string, inputs: string[], topics?: string[]): Promise<Agent[]> {
  await build(folder, inputs, { topics, matcher: 'words' });
  const study = openStudy(folder);
  try {
    return [...study.agents()];
  } finally {
    study.close();
  }
}

function figure({ score, interval, reason }: Axis['covered']): string {
  return score === null
    ? `none (${reason})`
    : `${score.toFixed(3)} (${interval?.map((end) => end.toFixed(3)).join(' to ')})`;
}

function print(name: string, { covered, shuffled, excess }: Axis['acrossTopics']): void {
  console.log(
    `  ${name}, ${excess.people} people: covered ${figure(covered)}, shuffled ${figure(shuffled)}, above it ${figure(excess)}`,
  );
}

function printAll(title: string, axis: Axis): void {
  console.log(title);
  print('Held-out person', axis);
  print('Held-out topic', axis.acrossTopics);
  if (axis.withinPerson.score !== null) print('Within a person', axis.withinPerson);
  const { linkPrediction: links } = axis;
  console.log(
    `  Hidden links found, ${links.people} people: ${figure(links)}, from shuffled donors ${figure(links.shuffled)}`,
  );
}

/** "Should the US Ban Fossil Fuels?" is about "ban fossil fuels". */
function policyIn(motion: string): string {
  return motion.toLowerCase().replace(/^(should|is|are|does|do) (the (us|u\.s\.) |there be )?|[?“”"()]/g, '');
}

const example = fileURLToPath(new URL('../agents/riverton', import.meta.url));
const riverton = await withTable([], async (_table, folder) => {
  mkdirSync(folder);
  copyFileSync(join(example, 'study.yaml'), join(folder, 'study.yaml'));
  return agentsOf(folder, [join(example, 'interviews')]);
});
printAll('The example (fictional people, model-written interviews)', await motifReuse(riverton));

const debaters = readFileSync(dataPath('debates', 'participants.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { participantId: string; topic: string; text_all: string });
const motions = groups(debaters, ({ topic }) => topic);
const agents: Agent[] = [];
// A study for each motion, so that no concept's kind is settled by another topic's words.
for (const [motion, theirs] of motions) {
  const texts = theirs.map(({ participantId, text_all }) => ({ id: participantId, text: text_all }));
  const built = await withTable(texts, (table, folder) => agentsOf(folder, [table], [policyIn(motion)]));
  agents.push(...built.map((agent) => ({ ...agent, attributes: { motion } })));
}
const title = `Debates (Salvi et al. 2025): ${agents.length} people on ${motions.length} topics`;
printAll(title, await motifReuse(agents, { topicAttribute: 'motion' }));
const stated = agents.map((agent) => ({ ...agent, links: agent.links.filter(({ origin }) => origin === 'stated') }));
printAll('The same, stated links only', await motifReuse(stated, { topicAttribute: 'motion' }));
