import type { Tinypool } from 'tinypool';

/** Always the compiled file, since a worker cannot load TypeScript. */
const ENTRY = new URL('../../../dist/adapters/tasks/task.js', import.meta.url).href;

export async function threadPool(threads: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({ filename: ENTRY, minThreads: threads, maxThreads: threads });
}
