/** `serve` runs a small model on loopback until interrupted; `test` runs the integration test against it. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { LOCAL_MODELS, llamaProgram, modelFile } from './fetch-missing.js';

const HOST = '127.0.0.1';
const LOADING_SECONDS = 300;

/** Fails if the port is taken, so that another server is never mistaken for ours. Port 0 picks a free one. */
async function freePort(wanted: number): Promise<number> {
  const holder = createServer().listen(wanted, HOST);
  await once(holder, 'listening');
  const { port } = holder.address() as AddressInfo;
  await once(holder.close(), 'close');
  return port;
}

async function untilHealthy(server: ChildProcess, port: number): Promise<void> {
  let log = '';
  server.stderr?.on('data', (text) => {
    log = (log + text).slice(-2000);
  });
  for (let second = 0; second < LOADING_SECONDS && server.exitCode === null && server.signalCode === null; second++) {
    // The server answers 503 while it loads the model.
    const health = await fetch(`http://${HOST}:${port}/health`).catch(() => undefined);
    if (health?.ok) return;
    await sleep(1000);
  }
  throw new Error(`llama-server did not start:\n${log}`);
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: 'string', default: Object.keys(LOCAL_MODELS)[0] },
      port: { type: 'string' },
      threads: { type: 'string', default: '-1' },
    },
  });
  const isTest = positionals[0] === 'test';
  const weights = await modelFile(values.model);
  const port = await freePort(Number(values.port ?? (isTest ? 0 : 8080)));
  const options = {
    model: weights,
    alias: values.model,
    host: HOST,
    port,
    threads: values.threads,
    'ctx-size': 4096,
    parallel: 1,
  };
  const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const server = spawn(llamaProgram('llama-server'), flags, { stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(server, 'exit');
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill());
  try {
    await untilHealthy(server, port);
    const url = `http://${HOST}:${port}/v1`;
    console.error(`Serving (process ${server.pid}). Use: --model ${values.model} --base-url ${url} --concurrency 1`);
    if (!isTest) return (await ended)[0] ?? 0;
    const tests = spawn('npx', ['vitest', 'run', '--config', 'eval/local-model/vitest.config.ts'], {
      stdio: 'inherit',
      env: { ...process.env, MINDS_TEST_MODEL: values.model, MINDS_TEST_BASE_URL: url },
    });
    return (await once(tests, 'exit'))[0] ?? 1;
  } finally {
    server.kill();
    await ended;
  }
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 1;
});
