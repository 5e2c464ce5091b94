import type { Random } from '../../core/random.js';
import { heldLinks, signedKey } from '../../motifs/held-links.js';
import { shuffleLinks } from '../../motifs/shuffle-links.js';
import { type Holdings, holdingsOf } from '../../motifs/transfer/donors.js';
import { suggestLinks } from '../../motifs/transfer/fill-gaps.js';
import { type Agent, isOwn } from '../../network/agent.js';
import { type Maybe, meanOf, sampleOf } from '../score.js';

const [PEOPLE, HIDDEN, SUGGESTED] = [60, 2, 5];

/** Hides a person's own links one at a time. Is the hidden link among the first that borrowing suggests? */
export function predictLinks(agents: readonly Agent[], random: Random): { found: Maybe; shuffled: Maybe }[] {
  const donors = agents.map(holdingsOf);
  const scrambled = agents.map((agent) =>
    holdingsOf({ ...agent, links: shuffleLinks({ links: heldLinks(agent) }, random) }),
  );
  const linked = agents.filter((agent) => heldLinks(agent).length > 1);
  return sampleOf(linked, PEOPLE, random).map((agent) => {
    const hidden = sampleOf(heldLinks(agent).filter(isOwn), HIDDEN, random);
    const hits = (others: Holdings[]): Maybe =>
      meanOf(
        hidden.map((link) => {
          const rest = holdingsOf({ ...agent, links: heldLinks(agent).filter((held) => held !== link) });
          const suggested = suggestLinks(rest, others).slice(0, SUGGESTED);
          return Number(suggested.some((suggestion) => signedKey(suggestion.link) === signedKey(link)));
        }),
      );
    return { found: hits(donors), shuffled: hits(scrambled) };
  });
}
