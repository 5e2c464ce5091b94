/** `serve` runs a small model on loopback until interrupted; `test` runs the integration test against it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { LOCAL_MODELS, modelFile } from './fetch-missing.js';
import { HOST, SERVERS, type Server } from './servers.js';

const LOADING_SECONDS = 300;
const STOPPING_MS = 10_000;

/** Fails if the port is taken, so that another server is never mistaken for ours. Port 0 picks a free one. */
async function freePort(wanted: number): Promise<number> {
  const holder = createServer().listen(wanted, HOST);
  await once(holder, 'listening');
  const { port } = holder.address() as AddressInfo;
  await once(holder.close(), 'close');
  return port;
}

async function untilHealthy({ process: server, healthPath }: Server, port: number): Promise<void> {
  let log = '';
  server.stderr?.on('data', (text) => {
    log = (log + text).slice(-2000);
  });
  for (let second = 0; second < LOADING_SECONDS && server.exitCode === null && server.signalCode === null; second++) {
    const health = await fetch(`http://${HOST}:${port}${healthPath}`).catch(() => undefined);
    if (health?.ok) return;
    await sleep(1000);
  }
  throw new Error(`the server did not start:\n${log}`);
}

/** llama-server ignores a first signal until its current reply is done. */
function stop({ process: server }: Server): void {
  server.kill();
  setTimeout(() => server.kill('SIGKILL'), STOPPING_MS).unref();
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: 'string', default: LOCAL_MODELS[0] },
      port: { type: 'string' },
      threads: { type: 'string', default: String(availableParallelism()) },
      server: { type: 'string', default: 'llama-server' },
    },
  });
  const isTest = positionals[0] === 'test';
  const start = SERVERS.get(values.server);
  if (!start) throw new Error(`--server takes one of ${[...SERVERS.keys()].join(', ')}`);
  const weights = await modelFile(values.model);
  const port = await freePort(Number(values.port ?? (isTest ? 0 : 8080)));
  const started = start({ model: values.model, weights, port, threads: Number(values.threads) });
  const server = started.process;
  const ended = once(server, 'exit');
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop(started));
  try {
    await untilHealthy(started, port);
    started.prepare?.();
    const url = `http://${HOST}:${port}/v1`;
    console.error(`Serving (process ${server.pid}). Use: --model ${values.model} --base-url ${url} --concurrency 1`);
    if (!isTest) return (await ended)[0] ?? 0;
    const tests = spawn('npx', ['vitest', 'run', '--config', 'eval/local-model/vitest.config.ts'], {
      stdio: 'inherit',
      env: {
        ...process.env,
        MINDS_TEST_MODEL: values.model,
        MINDS_TEST_BASE_URL: url,
        MINDS_TEST_SERVER: values.server,
      },
    });
    return (await once(tests, 'exit'))[0] ?? 1;
  } finally {
    stop(started);
    await ended;
  }
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 1;
});
