import { Argument, type Command } from 'commander';
import {
  editLink,
  getAgent,
  InputError,
  type LinkRuling,
  listEdits,
  listMerges,
  type MergeList,
  mergeConcepts,
  undoEdit,
  undoMerge,
} from '../../index.js';
import { addCommand, type CommonFlags, finiteNumber, wholeNumber, withStudy } from '../options.js';
import { lines, oneLine, show, table } from '../output.js';
import { agentText } from '../text/agent-text.js';

export function addInspection(program: Command): void {
  addCommand(program, 'show <agent>', "print one person's links with their quotes").action(
    (person: string, flags: CommonFlags) =>
      withStudy(flags, (study) => show(flags, getAgent(study, person), agentText)),
  );
  addCommand(program, 'concepts', 'list the concepts, and how many people hold each')
    .option('--top <n>', 'rows to print', wholeNumber, 50)
    .action((flags: CommonFlags & { top: number }) =>
      withStudy(flags, (study) =>
        show(flags, study.profile().concepts, (concepts) => {
          const rows = concepts
            .slice(0, flags.top)
            .map(({ id, label, kind = '', people, wordings }) => [
              id,
              String(people),
              kind,
              oneLine([label, ...wordings].join('; '), 70),
            ]);
          return lines(
            table([['Concept', 'People', 'Kind', 'Wordings'], ...rows], 'lr'),
            concepts.length > flags.top && `${concepts.length - flags.top} more: see --top or --json.`,
          );
        }),
      ),
    );
}

export function addEdits(program: Command): void {
  addCommand(program, 'edit <agent>', "rule on one of a person's links; the ruling survives every rebuild")
    .addArgument(new Argument('<action>').choices(['accept', 'reject', 'flip', 'reweight', 'undo']))
    .argument('[from]', "the link's cause")
    .argument('[to]', "the link's effect")
    .option('--weight <number>', 'for reweight: the new weight, a log odds ratio', finiteNumber)
    .action(
      (
        person: string,
        action: LinkRuling['action'] | 'undo',
        from: string | undefined,
        to: string | undefined,
        flags: CommonFlags & { weight?: number },
      ) =>
        withStudy(flags, async (study) => {
          if (action === 'undo') return show(flags, await undoEdit(study, person), agentText);
          if (from === undefined || to === undefined)
            throw new InputError(`name the link: minds edit ${person} ${action} FROM TO`);
          const { weight } = flags;
          if ((action === 'reweight') !== (weight !== undefined))
            throw new InputError('reweight needs --weight, and nothing else takes it');
          const ruling: LinkRuling =
            action === 'reweight' ? { person, from, to, action, weight: Number(weight) } : { person, from, to, action };
          show(flags, await editLink(study, ruling), agentText);
        }),
    );
  addCommand(program, 'edits', 'list the rulings made on links').action((flags: CommonFlags) =>
    withStudy(flags, (study) =>
      show(flags, listEdits(study), (edits) =>
        edits.length === 0
          ? 'No links have been edited.'
          : table(
              edits.map(({ person, action, from, to, weight }) => [
                person,
                action,
                `${from} -> ${to}`,
                String(weight ?? ''),
              ]),
            ),
      ),
    ),
  );
}

export function addMerges(program: Command): void {
  addCommand(program, 'merges', 'list the concepts that were merged').action((flags: CommonFlags) =>
    withStudy(flags, (study) => show(flags, listMerges(study), mergesText)),
  );
  addCommand(program, 'merge <concept> <into>', 'make two concepts one')
    .option('--flip', 'they are opposites')
    .action((from: string, into: string, flags: CommonFlags & { flip?: boolean }) =>
      withStudy(flags, async (study) =>
        show(flags, await mergeConcepts(study, from, into, flags), () => `Merged "${from}" into "${into}".`),
      ),
    );
  addCommand(program, 'unmerge <concept>', 'undo a merge, and keep the concept apart from then on').action(
    (concept: string, flags: CommonFlags) =>
      withStudy(flags, async (study) =>
        show(flags, await undoMerge(study, concept), () => `"${concept}" is its own concept again.`),
      ),
  );
}

function mergesText({ matcher, merges, keptApart }: MergeList): string {
  const rows = merges.map(({ from, into, flip, by, similarity }) => [
    from,
    flip ? `${into} (opposite)` : into,
    by,
    similarity?.toFixed(2) ?? '',
  ]);
  return lines(
    `Matcher: ${matcher}`,
    rows.length === 0 ? 'No concepts were merged.' : table([['Concept', 'Merged into', 'By', 'Similarity'], ...rows]),
    keptApart.length > 0 && `Kept apart: ${keptApart.join(', ')}`,
  );
}
