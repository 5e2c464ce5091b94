import { execFileSync, spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { convertToGguf, SOURCE_FILES } from './convert.js';

/** SmolLM2, by Hugging Face, under Apache 2.0. The best comes first. */
export const LOCAL_MODELS = ['SmolLM2-1.7B-Instruct', 'SmolLM2-360M-Instruct', 'SmolLM2-135M-Instruct'];

/** conda-forge's llama.cpp is built without AVX, which makes four-bit weights slower than eight-bit ones. */
const QUANTISATION = 'Q8_0';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'causal-minds');
const isOnPath = (program: string): boolean => spawnSync(program, ['--help']).error === undefined;

/** The program on the PATH, or else conda-forge's, installed in the cache folder. */
export function programFrom(condaPackage: string, name: string): string {
  if (isOnPath(name)) return name;
  const prefix = join(CACHE, condaPackage);
  const program = join(prefix, 'bin', name);
  if (existsSync(program)) return program;
  if (!isOnPath('micromamba')) throw new Error(`${name} is missing. Put it on the PATH, or install micromamba`);
  const build = process.platform === 'linux' ? `${condaPackage}=*=cpu*` : condaPackage;
  execFileSync('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', build], { stdio: 'inherit' });
  return program;
}

async function download(url: string, target: string): Promise<void> {
  console.error(`Downloading ${url}`);
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  await pipeline(response.body, createWriteStream(`${target}.part`));
  renameSync(`${target}.part`, target);
}

/** The path of a model's quantised weights, which are downloaded and converted on first use. */
export async function modelFile(name: string): Promise<string> {
  if (!LOCAL_MODELS.includes(name)) throw new Error(`--model takes one of ${LOCAL_MODELS.join(', ')}`);
  const target = join(CACHE, `${name}-${QUANTISATION}.gguf`);
  if (existsSync(target)) return target;
  const quantize = programFrom('llama.cpp', 'llama-quantize');
  const folder = join(CACHE, name);
  mkdirSync(folder, { recursive: true });
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  for (const file of SOURCE_FILES.filter((file) => !existsSync(join(folder, file)))) {
    await download(`${hub}/HuggingFaceTB/${name}/resolve/main/${file}`, join(folder, file));
  }
  console.error(`Converting to ${target}`);
  const [full, quantised] = [join(folder, 'full.gguf'), join(folder, 'quantised.gguf')];
  convertToGguf(folder, full);
  execFileSync(quantize, [full, quantised, QUANTISATION], { stdio: 'pipe' });
  renameSync(quantised, target);
  rmSync(folder, { recursive: true });
  return target;
}
