import { type Motif, motifSchema } from '../motifs/motif.js';
import { parseYaml } from '../sources/yaml-file.js';
import type { Study, StudyFolder } from './study.js';

export function readMotifs(folder: StudyFolder): Motif[] {
  return folder
    .list('motifs')
    .filter((name) => /\.ya?ml$/i.test(name))
    .map((name) => parseYaml(folder.read(`motifs/${name}`) ?? '', folder.path(`motifs/${name}`), motifSchema));
}

/** The shipped motifs and the study's own, which replace any with the same id. */
export function motifLibrary({ folder, services }: Pick<Study, 'folder' | 'services'>): Motif[] {
  return [...new Map([...services.motifLibrary(), ...readMotifs(folder)].map((motif) => [motif.id, motif])).values()];
}
