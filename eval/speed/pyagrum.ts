import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const ENVIRONMENT = fileURLToPath(new URL('../../.cache/pyagrum', import.meta.url));
const SCRIPT = fileURLToPath(new URL('reference.py', import.meta.url));

/** `MINDS_PYTHON`, or else an environment of the benchmark's own, made on first use. */
function python(): string {
  if (process.env.MINDS_PYTHON) return process.env.MINDS_PYTHON;
  const path = `${ENVIRONMENT}/bin/python`;
  if (!existsSync(path)) {
    console.error(`Installing pyAgrum in ${ENVIRONMENT}`);
    execFileSync('python3', ['-m', 'venv', ENVIRONMENT]);
    execFileSync(path, ['-m', 'pip', 'install', '--quiet', 'pyagrum'], { stdio: 'inherit' });
  }
  return path;
}

export function askPyAgrum<Answers>(request: object): { seconds: number; answers: Answers; version: string } {
  return JSON.parse(
    execFileSync(python(), [SCRIPT], { input: JSON.stringify(request), encoding: 'utf8', maxBuffer: 2 ** 28 }),
  );
}
