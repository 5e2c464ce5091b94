import { kmeans } from 'ml-kmeans';
import { groupBy, range } from '../../core/collections.js';
import { keyOf } from '../../core/random.js';
import { mean, sum } from '../../core/statistics.js';

/** A motif or mined pattern, and who uses it. */
export interface Feature {
  name: string;
  people: readonly string[];
}

export interface Style {
  people: string[];
  /** What its people use more than others do: the share of each who use it. */
  marks: { name: string; within: number; outside: number }[];
}

export interface Styles {
  /** Largest first. */
  groups: Style[];
  /** The mean silhouette, from -1 to 1; under 0.25 the groups overlap a good deal. Null for a single group. */
  separation: number | null;
}

const MOST_STYLES = 5;
const PEOPLE_PER_STYLE = 3;
const STARTS = 4;
const MARKS = 3;
/** Silhouettes cost the square of the people, so a large study is judged on an even spread of them. */
const JUDGED = 200;

/** Groups people by the patterns that they use: k-means, with the number of groups that separates best. */
export function reasoningStyles(features: readonly Feature[], seed: number): Styles {
  const people = [...new Set(features.flatMap((feature) => feature.people))].sort();
  const users = features.map((feature) => new Set(feature.people));
  // Unit length, so that saying more is not itself a style.
  const points = people.map((person) => {
    const uses = users.map((set) => Number(set.has(person)));
    const length = Math.sqrt(sum(uses));
    return uses.map((use) => use / length);
  });
  const most = Math.min(MOST_STYLES, people.length / PEOPLE_PER_STYLE, new Set(points.map(String)).size);
  let best = { clusters: people.map(() => 0), separation: 0 };
  for (let count = 2; count <= most; count++) {
    for (let start = 0; start < STARTS; start++) {
      const { clusters } = kmeans(points, count, { seed: keyOf(seed, 'styles', `${count} ${start}`) >>> 1 });
      const separation = silhouette(points, clusters);
      if (separation > best.separation) best = { clusters, separation };
    }
  }

  const groups = [...groupBy(range(people.length), (index) => best.clusters[index]).values()].map((members): Style => {
    const inside = members.map((index) => people[index]);
    const marks = features.map(({ name }, feature) => {
      const using = inside.filter((person) => users[feature].has(person)).length;
      const outside = (users[feature].size - using) / Math.max(1, people.length - inside.length);
      return { name, within: using / inside.length, outside };
    });
    marks.sort((a, b) => b.within - b.outside - (a.within - a.outside));
    return { people: inside, marks: marks.filter(({ within, outside }) => within > outside).slice(0, MARKS) };
  });
  return {
    groups: groups.sort((a, b) => b.people.length - a.people.length),
    separation: groups.length > 1 ? best.separation : null,
  };
}

/** Rousseeuw (1987): how much nearer people are to their own group than to the next. */
function silhouette(points: number[][], clusters: number[]): number {
  const judged = range(points.length).filter((index) => index % Math.ceil(points.length / JUDGED) === 0);
  const groups = [...groupBy(judged, (index) => clusters[index]).values()];
  if (groups.length < 2) return 0;
  const distance = (a: number, b: number): number =>
    Math.sqrt(points[a].reduce((total, value, axis) => total + (value - points[b][axis]) ** 2, 0));
  const widths = groups.flatMap((own) =>
    own.map((person) => {
      if (own.length === 1) return 0;
      const total = (group: number[]): number => sum(group.map((other) => distance(person, other)));
      const near = total(own) / (own.length - 1);
      const next = Math.min(...groups.filter((group) => group !== own).map((group) => total(group) / group.length));
      return (next - near) / (Math.max(near, next) || 1);
    }),
  );
  return mean(widths);
}
