import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { people, percent, points } from '../../core/format.js';
import { a, div, input, span, table, tbody, td, th, thead, tr } from '../html.js';
import { href } from '../shell/route.js';
import { useTask } from '../shell/use-task.js';
import { runOf, type ViewProps } from '../shell/view.js';
import { action, choose } from './controls.js';
import { card, empty, loaded } from './feedback.js';

type Order = 'person' | 'baseline' | 'moved';

interface PeopleProps extends ViewProps {
  title: string;
  /** Show the scenario's effect on each person, largest first. */
  moved?: boolean;
  /** Hold back until more urgent work is done. */
  wait?: boolean;
}

const MOST_ATTRIBUTES = 3;

/** The server sorts and pages, so the page is as light for 100,000 people as for ten. */
export function PeopleTable({ title, moved, wait, ...props }: PeopleProps): VNode {
  const { filter } = props.route;
  const run = moved ? runOf(props) : { outcome: runOf(props).outcome };
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<Order>(moved ? 'moved' : 'person');
  const listing = JSON.stringify([run, filter, search, order]);
  const [place, setPlace] = useState({ listing, page: 0 });
  const page = place.listing === listing ? place.page : 0;
  const task = useTask('people', !wait && { ...run, filter, search, order, page, pageSize: moved ? 8 : 10 });
  const attributes = props.study.attributes.slice(0, MOST_ATTRIBUTES).map(({ name }) => name);
  const number = { class: 'number' };

  const tools = div(
    { class: 'row' },
    input({
      type: 'search',
      placeholder: 'Find by id',
      'aria-label': 'Find a person by id',
      value: search,
      onInput: (event) => setSearch(event.currentTarget.value),
    }),
    !moved &&
      choose(
        order,
        [
          ['person', 'By id'],
          ['baseline', 'Highest first'],
        ],
        (value) => setOrder(value as Order),
        'Order',
      ),
  );
  return card(
    title,
    tools,
    loaded(task, (found) => {
      if (found.total === 0) return empty('Nobody who holds the outcome matches.');
      const turn = (text: string, to: number): VNode =>
        action(text, () => setPlace({ listing, page: to }), { class: 'quiet', disabled: to < 0 || to >= found.pages });
      return [
        table(
          thead(
            tr(
              th('Person'),
              attributes.map((name) => th(name)),
              (moved ? ['Before', 'After', 'Points'] : ['Probability']).map((name) => th(number, name)),
            ),
          ),
          tbody(
            found.rows.map(({ person, attributes: held, baseline, scenario, effect, reached }) =>
              tr(
                td(a({ href: href({ view: 'person', person }) }, person)),
                attributes.map((name) => td(String(held[name] ?? ''))),
                td(number, percent(baseline)),
                moved && [
                  td(number, percent(scenario)),
                  td(number, reached ? points(effect) : span({ class: 'note' }, 'not reached')),
                ],
              ),
            ),
          ),
        ),
        div(
          { class: 'row pager' },
          span(
            { class: 'note' },
            `${people(found.total)} · page ${found.page + 1} of ${found.pages.toLocaleString('en')}`,
          ),
          turn('Previous', found.page - 1),
          turn('Next', found.page + 1),
        ),
      ];
    }),
  );
}
