import { type Command, Option } from 'commander';
import { people } from '../../core/format.js';
import { EXPORT_FORMATS, type ExportFormat, exportTo } from '../../index.js';
import { addCommand, type CommonFlags, withStudy } from '../options.js';
import { show } from '../output.js';

export function addExport(program: Command): void {
  addCommand(program, 'export', "write the agents as JSON Lines, or one person's graph for another tool")
    .addOption(new Option('--format <format>', 'what to write').choices(EXPORT_FORMATS).default('agents'))
    .requiredOption('--out <file>', 'where to write it')
    .option('--agent <person>', 'only this person; needed for the graph formats')
    .action((flags: CommonFlags & { format: ExportFormat; out: string; agent?: string }) =>
      withStudy(flags, async (study) => {
        const { format, out, agent } = flags;
        await exportTo(study, out, { format, person: agent });
        show(
          flags,
          { out, format, people: agent === undefined ? study.size : 1 },
          (result) => `Wrote ${people(result.people)} to ${out}.`,
        );
      }),
    );
}
