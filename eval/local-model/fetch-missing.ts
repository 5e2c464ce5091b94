import { execFileSync, spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { convertToGguf, SOURCE_FILES } from './convert.js';

/** SmolLM2, by Hugging Face (Allal et al. 2025), under Apache 2.0. The smaller two lose too much at four bits. */
export const LOCAL_MODELS: Record<string, string> = {
  'SmolLM2-1.7B-Instruct': 'Q4_0',
  'SmolLM2-360M-Instruct': 'Q8_0',
  'SmolLM2-135M-Instruct': 'Q8_0',
};

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'causal-minds');
const runs = (program: string): boolean => spawnSync(program, ['--version']).error === undefined;

/** One of llama.cpp's programs: the one on the PATH, or else conda-forge's, installed in the cache folder. */
export function llamaProgram(name: string): string {
  if (runs(name)) return name;
  const prefix = join(CACHE, 'llama.cpp');
  const program = join(prefix, 'bin', name);
  if (existsSync(program)) return program;
  if (!runs('micromamba')) throw new Error(`${name} is missing. Put llama.cpp on the PATH, or install micromamba`);
  const build = process.platform === 'linux' ? 'llama.cpp=*=cpu*' : 'llama.cpp';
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
  if (!Object.hasOwn(LOCAL_MODELS, name))
    throw new Error(`--model takes one of ${Object.keys(LOCAL_MODELS).join(', ')}`);
  const target = join(CACHE, `${name}-${LOCAL_MODELS[name]}.gguf`);
  if (existsSync(target)) return target;
  const quantize = llamaProgram('llama-quantize');
  const folder = join(CACHE, name);
  mkdirSync(folder, { recursive: true });
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  for (const file of SOURCE_FILES.filter((file) => !existsSync(join(folder, file)))) {
    await download(`${hub}/HuggingFaceTB/${name}/resolve/main/${file}`, join(folder, file));
  }
  console.error(`Converting to ${target}`);
  const [full, quantised] = [join(folder, 'full.gguf'), join(folder, 'quantised.gguf')];
  convertToGguf(folder, full);
  execFileSync(quantize, [full, quantised, LOCAL_MODELS[name]], { stdio: 'pipe' });
  renameSync(quantised, target);
  rmSync(folder, { recursive: true });
  return target;
}
