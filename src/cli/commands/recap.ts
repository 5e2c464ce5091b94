import type { Command } from 'commander';
import { recap } from '../../index.js';
import { addCommand, type CommonFlags, withStudy } from '../options.js';
import { onProgress, show } from '../output.js';
import { recapText } from '../text/recap-text.js';

export function addRecap(program: Command): void {
  addCommand(program, 'recap', 'print the RECAP scorecard')
    .option('--outcome <concept>', "the concept to test (default: each person's first stance)")
    .action((flags: CommonFlags & { outcome?: string }) =>
      withStudy(flags, async (study) =>
        show(flags, await recap(study, { outcome: flags.outcome, seed: flags.seed, onProgress }), recapText),
      ),
    );
}
