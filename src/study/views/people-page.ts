import type { MemberResult } from './members.js';

export interface PageOptions {
  /** Part of a person's id, in any letter case. */
  search?: string;
  /** `moved` puts the largest changes first, and `baseline` the highest. Default: by id. */
  order?: 'person' | 'baseline' | 'moved';
  /** From 0. One past the end gives the last page. */
  page?: number;
  pageSize?: number;
}

export interface PeoplePage {
  total: number;
  page: number;
  pages: number;
  rows: Omit<MemberResult, 'source'>[];
}

const BY_NUMBER = new Intl.Collator('en', { numeric: true });

export function pageOf(rows: readonly MemberResult[], options: PageOptions): PeoplePage {
  const { search = '', order = 'person', pageSize = 10 } = options;
  const found = rows.filter(({ person }) => person.toLowerCase().includes(search.toLowerCase()));
  if (order === 'person') found.sort((a, b) => BY_NUMBER.compare(a.person, b.person));
  if (order === 'baseline') found.sort((a, b) => b.baseline - a.baseline);
  if (order === 'moved') found.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
  const pages = Math.max(1, Math.ceil(found.length / pageSize));
  const page = Math.min(options.page ?? 0, pages - 1);
  const shown = found.slice(page * pageSize, (page + 1) * pageSize);
  return { total: found.length, page, pages, rows: shown.map(({ source: _source, ...row }) => row) };
}
