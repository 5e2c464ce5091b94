import model from 'wink-eng-lite-web-model';
import winkNLP from 'wink-nlp';
import { singularOf } from '../../wording/inflection.js';
import { setOf, type Token, tableOf, type Word } from './word.js';

export type Tagger = (sentence: readonly Token[]) => Word[];

/** The part of wink's model that says which words it knows, and which parts of speech each can be. */
interface Dictionary {
  lexicon: Uint32Array;
  packing: { size: number; layout: Record<string, number[]> };
  pos: { hash: Record<string, number> };
  features: { lexeme: { hash: Record<string, number | undefined> }; posClusters: { list: Set<number>[] } };
}

const IRREGULAR_VERBS = tableOf(
  ...`be:be,is,are,was,were,am,been,being have:have,has,had,having do:do,does,did,done go:goes,went,gone make:made get:got,gotten
  lead:led bring:brought drive:drove,driven rise:rose,risen fall:fell,fallen grow:grew,grown take:took,taken
  give:gave,given keep:kept lose:lost mean:meant come:came become:became feel:felt say:said tell:told think:thought
  know:knew,known see:saw,seen find:found leave:left pay:paid build:built buy:bought sell:sold spend:spent breed:bred
  break:broke,broken catch:caught steal:stole,stolen shrink:shrank,shrunk flee:fled hear:heard hold:held run:ran
  show:shown feed:fed eat:ate,eaten choose:chose,chosen teach:taught send:sent arise:arose,arisen die:dying
  draw:drew,drawn fight:fought win:won wear:wore,worn speak:spoke,spoken write:wrote,written begin:began,begun
  lay:laid stand:stood sit:sat meet:met seek:sought throw:threw,thrown understand:understood mislead:misled tear:tore,torn`
    .split(/\s+/)
    .map((entry): [string, string] => [entry.split(':')[0], entry.split(':')[1].replaceAll(',', ' ')]),
);

const NEVER_VERBS = setOf('better worse people police up down out well even still easy dizzy ready sick');

/**
 * Tags with wink-nlp, which remembers each new word that it meets: its memory would grow, and its tokens could depend
 * on earlier texts. So it is shown only words that it already knows, with a stand-in for each of the others.
 */
export function createTagger(): Tagger {
  const dictionary = (model.core as () => Dictionary)();
  const nlp = winkNLP({ ...model, core: () => dictionary }, ['pos']);
  const property = (index: number, name: string): number => {
    const [offset, mask, shift] = dictionary.packing.layout[name];
    return (dictionary.lexicon[offset + index * dictionary.packing.size] & mask) >>> shift;
  };
  const entryOf = (norm: string): number | undefined => {
    const index = /^(?:[a-z]+|'s|[,.?!;:])$/.test(norm) ? dictionary.features.lexeme.hash[norm] : undefined;
    return index === undefined || property(index, 'isContraction') ? undefined : index;
  };
  const canBe = (norm: string, tag: string): boolean => {
    const index = entryOf(norm);
    if (index === undefined) return false;
    return dictionary.features.posClusters.list[property(index, 'lexemeCID')].has(dictionary.pos.hash[tag]);
  };
  return (sentence) => {
    const shown = sentence.map(({ norm }) => (entryOf(norm) === undefined ? standInFor(norm) : norm));
    const tags = nlp.readDoc(shown.join(' ')).tokens().out(nlp.its.pos);
    const shouted = sentence.every(({ text }) => text === text.toUpperCase());
    const isAcronym = ({ text, norm }: Token): boolean =>
      !shouted &&
      /^[A-Z]{2,3}$/.test(text) &&
      !/^(?:not|no|and|or|but|do|is|if|all|can|the|any|are|so|my|be)$/.test(norm);
    return sentence.map((token, index) => ({
      text: token.text,
      norm: token.norm,
      start: token.start,
      end: token.end,
      tag: isAcronym(token) ? 'NOUN' : tags[index],
      verb:
        isAcronym(token) || NEVER_VERBS.has(token.norm)
          ? undefined
          : (IRREGULAR_VERBS.get(token.norm) ?? baseFormsOf(token.norm).find((base) => canBe(base, 'VERB'))),
      canBeNoun: canBe(shown[index], 'NOUN') || canBe(singularOf(token.norm), 'NOUN'),
    }));
  };
}

/** The base forms that a word could have as a regular verb, likeliest first. */
function baseFormsOf(norm: string): string[] {
  if (/..ie[sd]$/.test(norm)) return [`${norm.slice(0, -3)}y`];
  if (/[^su]s$/.test(norm)) return norm.endsWith('es') ? [norm.slice(0, -1), norm.slice(0, -2)] : [norm.slice(0, -1)];
  const stem = norm.replace(/(?:ing|(?<!e)ed)$/, '');
  if (stem === norm || !/[aeiouy]/.test(stem))
    return /(?:agr|fr|guarant)eed$/.test(norm) ? [norm.slice(0, -1)] : [norm];
  if (/([bdgmnprt])\1$|(?:trol|uel|vel|cel)l$/.test(stem)) return [stem.slice(0, -1), stem];
  return /[^aeiou][aeiou][^aeiouwxy]$|^us$/.test(stem) ? [`${stem}e`, stem] : [stem, `${stem}e`];
}

function standInFor(norm: string): string {
  if (/^\p{N}/u.test(norm)) return 'seven';
  if (!/\p{L}/u.test(norm)) return /^[-–—]$/.test(norm) ? ';' : ':';
  if (norm.endsWith('ly')) return 'quickly';
  if (/(?:ed|ous|ful|less|able|ive|al|ic|ish|-term|-income|-free)$/.test(norm)) return 'rural';
  return norm.endsWith('s') ? 'cities' : 'city';
}
