// Throughput of one worker and of two, on a Redis server that this starts on loopback. Needs redis-server on the PATH.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { populationOf, simulate } from '../src/index.js';
import { fastest } from './speed/measure.js';
import { people, SCENARIO } from './speed/workload.js';

const PEOPLE = 20_000;
const port = process.argv[2] ?? '6399';
const queue = `redis://127.0.0.1:${port}`;
const children: ChildProcess[] = [];

async function start(command: string, words: string[], ready: RegExp): Promise<void> {
  const child = spawn(command, words, { cwd: tmpdir() });
  children.push(child);
  const started = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => ready.test(String(text)) && resolve(true));
  });
  if ((await Promise.race([started, once(child, 'exit')])) !== true)
    throw new Error(`${command} did not start. Is port ${port} free?`);
}

try {
  await start('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], /ready to accept/i);
  const population = populationOf(people(PEOPLE, false));
  const rates: number[] = [];
  let first: string | undefined;
  for (const name of ['One thread, no queue', 'One worker', 'Two workers']) {
    const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
    if (first) await start(process.execPath, [command, 'worker', '--queue', queue, '--threads', '1'], /Serving/);
    const placement = first ? { queue } : { threads: 1 };
    const seconds = await fastest(2, async () => {
      const result = JSON.stringify(await simulate(population, SCENARIO, placement));
      first ??= result;
      if (result !== first) throw new Error(`${name} gave another result`);
    });
    rates.push(PEOPLE / seconds);
    console.log(`${name}: ${Math.round(PEOPLE / seconds)} people/s, each with 200 resamples`);
  }
  console.log(`Two workers against one: ${(rates[2] / rates[1]).toFixed(2)} times, with identical results`);
} finally {
  for (const child of children) child.kill('SIGKILL');
}
