import type { Store } from '../store.js';
import type { Study, StudyFolder } from '../study.js';

/**
 * Runs work of many transactions as one, with its text files held back until the end, so that stopping it at any
 * point leaves the study as it was. Nothing else may use this connection meanwhile.
 */
export function allOrNothing<Result>(study: Study, work: (study: Study) => Promise<Result>): Promise<Result> {
  const { store, folder } = study;
  const { transaction } = store;
  const written = new Map<string, string>();
  const held: StudyFolder = {
    ...folder,
    read: (name) => written.get(name) ?? folder.read(name),
    write: (name, text) => written.set(name, text),
  };
  const joined: Store['transaction'] = async (step) => step();
  return store.transaction(async () => {
    store.transaction = joined;
    try {
      const result = await work(Object.create(study, { folder: { value: held } }));
      for (const [name, text] of written) folder.write(name, text);
      return result;
    } finally {
      store.transaction = transaction;
    }
  });
}
