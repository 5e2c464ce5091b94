import { compareText, groupBy, lookUp } from '../../core/collections.js';
import { type Agent, labelOf } from '../../network/agent.js';
import type { Item, Response } from '../../population/calibration/items.js';
import { answerKey, type HumanAnswer, questionId } from './stored-answers.js';
import { type ReadQuestion, standInId } from './study-questions.js';

/**
 * Sorts answers by what they are about, the most answered first. A question that asks for one concept and nothing else
 * is about that concept, however it is worded. Any other gets a concept of its own.
 */
export function itemsOf(agents: readonly Agent[], answers: readonly HumanAnswer[], read: ReadQuestion): Item[] {
  const concepts = groupBy(
    agents.flatMap((agent) => agent.concepts),
    ({ id }) => id,
  );
  const ordered = answers
    .map((answer) => ({ ...answer, key: `${answerKey(answer)}${answer.question}` }))
    .sort((a, b) => compareText(a.key, b.key) || a.answer - b.answer);
  const questions = [...groupBy(ordered, ({ question }) => questionId(question))].map(([id, given]) => {
    const reading = read(given[0].question);
    // A statement that was voted on may be the very source of the links into the concept that it names.
    const direct = reading.exact && !concepts.has(id) && given.every(({ consultation }) => consultation === undefined);
    const held = direct ? concepts.get(reading.named[0].concept) : undefined;
    const responses = given.map(
      ({ person, min, max, answer, operations }): Response => ({
        person,
        share: (answer - min) / (max - min),
        operations,
      }),
    );
    // A gate has no bias to fit.
    return {
      id,
      label: given[0].question,
      reading,
      responses,
      concept: held?.some(({ gate }) => gate) ? undefined : held?.[0],
    };
  });
  const wordings = groupBy(questions, ({ concept }) => concept?.id);

  const items = questions.flatMap(({ id, label, reading: { named, given, qualified }, responses, concept }): Item[] => {
    const own = { id, label, named, responses };
    // "Tolls on bridges" may stand for tolls, but not beside "tolls in tunnels".
    if (!concept || (qualified && lookUp(wordings, concept.id).length > 1)) return [own];
    const measure = {
      id: standInId(concept.id),
      label: `answer on ${labelOf(concept)}`,
      measures: concept.id,
      named: [],
      responses: responses.map(({ person, share, operations }) => ({
        person,
        share: named[0].sign > 0 ? share : 1 - share,
        operations: [...given, ...operations],
      })),
    };
    // A question with an "if" of its own fits link weights, and its own concept answers for those who lack the links.
    return given.length > 0 ? [own, measure] : [measure];
  });
  return [...groupBy(items, ({ id }) => id).values()]
    .map((same) => ({ ...same[0], responses: same.flatMap(({ responses }) => responses) }))
    .sort((a, b) => b.responses.length - a.responses.length || compareText(a.id, b.id));
}
