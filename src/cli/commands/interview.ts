import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { counted } from '../../core/format.js';
import { interview } from '../../index.js';
import { addCommand, type CommonFlags, type ReaderFlags, readerOptions, withReaderFlags } from '../options.js';
import { lines, show, tell, warn } from '../output.js';

export function addInterview(program: Command): void {
  const command = addCommand(
    program,
    'interview <person>',
    'interview someone in the terminal, or resume their interview',
  ).option('--topic <text>', "the policy to ask about (default: the study's first)");
  withReaderFlags(command).action(async (person: string, flags: CommonFlags & ReaderFlags & { topic?: string }) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt: '> ' });
    const answers = terminal[Symbol.asyncIterator]();
    let opened = false;
    const ask = async (question: string): Promise<string | undefined> => {
      if (!opened) tell('Answer in your own words. Type /stop to pause: every answer is saved.');
      opened = true;
      tell('', question);
      if (process.stdin.isTTY) terminal.prompt();
      const { value, done } = await answers.next();
      return done || value.trim() === '/stop' ? undefined : value;
    };
    const result = await interview(flags.study, { ...readerOptions(flags), person, topic: flags.topic, ask }).finally(
      () => terminal.close(),
    );
    warn(result.build?.warnings ?? []);
    show(flags, result, ({ ended, exchanges, transcript }) =>
      lines(
        ended === null ? 'Paused. Run the same command to resume.' : `The interview is over: ${ended}.`,
        transcript !== undefined &&
          `Saved ${counted(exchanges, 'answer')} in ${transcript}. To see the agent: minds show ${person}`,
      ),
    );
    if (result.build?.failed) process.exitCode = 1;
  });
}
