import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/**/*.live.ts'], testTimeout: 1_800_000 } });
