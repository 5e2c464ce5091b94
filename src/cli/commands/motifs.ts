import type { Command } from 'commander';

export function addMotifs(_program: Command): void {}
