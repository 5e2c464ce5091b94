import { availableParallelism } from 'node:os';
import { InputError } from '../../core/errors.js';
import { type Executor, inProcess } from '../../population/shard.js';

export interface ThreadOptions {
  /** Results never depend on it. By default, one for a small job and every core for a large one. */
  threads?: number;
}

/** Below this many inferences, starting threads costs more than it saves. */
const WORTH_THREADS = 500_000;
const MAX_THREADS = 256;
/** Always the compiled file, since a worker cannot load TypeScript. */
const WORKER = new URL('../../../dist/adapters/threads/worker.js', import.meta.url).href;

export async function withExecutor<Result>(
  { threads }: ThreadOptions,
  inferences: number,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const count = threads ?? (inferences < WORTH_THREADS ? 1 : availableParallelism());
  if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS)
    throw new InputError(`threads must be from 1 to ${MAX_THREADS}, not ${count}`);
  if (count === 1) return work(inProcess);
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({ filename: WORKER, minThreads: count, maxThreads: count, concurrentTasksPerWorker: 2 });
  try {
    return await work({ width: 2 * count + 1, run: (shard) => pool.run(shard) });
  } finally {
    await pool.destroy();
  }
}
