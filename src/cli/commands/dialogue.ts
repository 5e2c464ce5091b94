import type { Command } from 'commander';

export function addDialogue(_program: Command): void {}
