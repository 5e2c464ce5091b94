import type { Command } from 'commander';

export function addPopulations(_program: Command): void {}
