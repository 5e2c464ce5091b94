import type { VNode } from 'preact';
import { people } from '../../core/format.js';
import { RECAP_NOTE, scorecardChart, validationText } from '../../render/charts/scorecard-chart.js';
import { div, h1, p } from '../html.js';
import { chart } from '../parts/drawing.js';
import { card, note, offered } from '../parts/feedback.js';
import { useTask } from '../shell/use-task.js';
import { isLarge, type ViewProps } from '../shell/view.js';

export function Trust({ study }: ViewProps): VNode {
  const recap = useTask('recap', {}, { onRequest: isLarge(study) });
  return div(
    { class: 'narrow' },
    h1('How far to trust these agents'),
    card(
      'RECAP scorecard',
      null,
      note(RECAP_NOTE),
      offered(recap, 'Score the agents', (scores) => [
        p({ class: scores.fidelity.score === null ? 'warning' : undefined }, validationText(scores)),
        chart(scorecardChart(scores), [scores]),
        note(`Scored on ${people(scores.people)}.`),
      ]),
    ),
  );
}
