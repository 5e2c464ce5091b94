import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { request } from './api.js';

export interface Revision {
  /** Changes when the study does. Absent until the server has first answered. */
  revision?: string;
  offline: boolean;
  /** Looks at once, after this page has written something. */
  refresh(): Promise<void>;
}

const POLL_MS = 1000;

export const RevisionContext = createContext<Revision>({ offline: false, refresh: async () => undefined });

async function latest(): Promise<string | undefined> {
  return request('revision').then(
    async (response) => (await response.json()).revision,
    () => undefined,
  );
}

/** Follows the study as the command line writes to it. */
export function useRevision(): Revision {
  const [revision, setRevision] = useState<string>();
  const [offline, setOffline] = useState(false);
  const refresh = async (): Promise<void> => {
    const found = await latest();
    if (found !== undefined) setRevision(found);
  };
  useEffect(() => {
    let previous: string | undefined;
    const timer = setInterval(async () => {
      const found = await latest();
      setOffline(found === undefined);
      // Only once it has held still: a long write would otherwise restart every view each second.
      if (found !== undefined && found === previous) setRevision(found);
      previous = found;
    }, POLL_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);
  return { revision, offline, refresh };
}
