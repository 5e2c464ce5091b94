export { linkSentence } from '../../network/link-sentence.js';
