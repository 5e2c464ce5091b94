import type { Command } from 'commander';

export function addProbes(_program: Command): void {}
