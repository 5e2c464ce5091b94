import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, programFrom } from './fetch-missing.js';

export const HOST = '127.0.0.1';
const CONTEXT_TOKENS = 4096;

export interface Serving {
  model: string;
  weights: string;
  port: number;
  threads: number;
}

export interface Server {
  process: ChildProcess;
  /** Answers 200 once the server is up. llama-server's gives 503 while it loads the model. */
  healthPath: string;
  /** What remains to be done once it is up. */
  prepare?(): void;
}

function llamaServer({ model, weights, port, threads }: Serving): Server {
  const options = { model: weights, alias: model, host: HOST, port, threads, 'ctx-size': CONTEXT_TOKENS, parallel: 1 };
  const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const program = programFrom('llama.cpp', 'llama-server');
  return { process: spawn(program, flags, { stdio: ['ignore', 'ignore', 'pipe'] }), healthPath: '/health' };
}

const CHAT_TEMPLATE =
  '{{range .Messages}}<|im_start|>{{.Role}}\n{{.Content}}<|im_end|>\n{{end}}<|im_start|>assistant\n';

/** It gets a home of its own and no cloud, so it touches no Ollama that the user already has. */
function ollama({ model, weights, port, threads }: Serving): Server {
  const home = join(CACHE, 'ollama-home');
  mkdirSync(home, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: `${HOST}:${port}`, OLLAMA_NO_CLOUD: '1' };
  const program = programFrom('ollama', 'ollama');
  const recipe = join(home, 'Modelfile');
  const parameters = `PARAMETER num_ctx ${CONTEXT_TOKENS}\nPARAMETER num_thread ${threads}`;
  writeFileSync(recipe, `FROM "${weights}"\nTEMPLATE """${CHAT_TEMPLATE}"""\n${parameters}\n`);
  return {
    process: spawn(program, ['serve'], { env, stdio: ['ignore', 'ignore', 'pipe'] }),
    healthPath: '/api/version',
    prepare: () => void execFileSync(program, ['create', model, '-f', recipe], { env, stdio: 'pipe' }),
  };
}

export const SERVERS = new Map([
  ['llama-server', llamaServer],
  ['ollama', ollama],
]);
