import type { Command } from 'commander';

export function addAnswers(_program: Command): void {}
