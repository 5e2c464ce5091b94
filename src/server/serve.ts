import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { InputError, studyOverview } from '../index.js';
import { createApp } from './app.js';
import { Pool } from './pool.js';
import { newUploadFolder } from './uploads.js';

export interface ServeOptions {
  /** 0 takes any free port. */
  port: number;
  seed?: number;
  /** The most that can be uploaded for one build. Default 200. */
  uploadMegabytes?: number;
}

export interface Workbench {
  url: string;
  /** Stops all work, and removes any uploads that were not built. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

/** Serves the workbench for a folder, which need not hold a study yet. */
export async function serve(folder: string, { port, seed, uploadMegabytes = 200 }: ServeOptions): Promise<Workbench> {
  if (port > 65_535) throw new InputError('a port is a number up to 65535', `--port ${port}`);
  const directory = resolve(folder);
  // A damaged or newer study is refused here, not in the browser.
  studyOverview(directory);
  const server = createServer();
  await once(server.listen(port, LOOPBACK), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `it is ${code === 'EADDRINUSE' ? 'in use' : `not available (${code})`}. Pass another with --port`,
      `port ${port}`,
    );
  });
  const uploads = newUploadFolder(directory);
  const pools = { quick: new Pool(2), slow: new Pool(3) };
  server.on(
    'request',
    getRequestListener(createApp({ directory, uploads, seed }, pools, uploadMegabytes * 2 ** 20).fetch),
  );
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all([pools.quick.close(), pools.slow.close()]);
      rmSync(uploads, { recursive: true, force: true });
    },
  };
}
