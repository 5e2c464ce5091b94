import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../src/render/charts/graph-layout.js';

const graphs = fc.record({
  widths: fc.array(fc.integer({ min: 40, max: 200 }), { minLength: 12, maxLength: 12 }),
  pairs: fc.uniqueArray(fc.tuple(fc.nat(11), fc.nat(11)), { maxLength: 24, selector: String }),
});

test('boxes never overlap, and no link runs under one, in graphs with loops and odd ids', () => {
  fc.assert(
    fc.property(graphs, ({ widths, pairs }) => {
      const nodes = widths.map((width, index) => ({
        id: ['__proto__', 'constructor'][index] ?? `${index}`,
        width,
        height: 40,
      }));
      const edges = pairs.map(([from, to]) => ({ from: nodes[from].id, to: nodes[to].id, width: 18, height: 18 }));
      const { centres, routes } = layOut({ nodes, edges }, [860, 900]);
      const touching = (a, b) =>
        centres.filter(({ x, y }, index) => {
          const [across, up] = [nodes[index].width / 2 - 1, 19];
          return (
            Math.max(a.x, b.x) > x - across &&
            Math.min(a.x, b.x) < x + across &&
            Math.max(a.y, b.y) > y - up &&
            Math.min(a.y, b.y) < y + up
          );
        });
      for (const [index, { x, y }] of centres.entries()) {
        const half = nodes[index].width / 2;
        expect(touching({ x: x - half, y: y - 20 }, { x: x + half, y: y + 20 })).toHaveLength(1);
      }
      // Each piece of a curve stays in the rectangle between its ends.
      for (const { points } of routes.filter((_, index) => pairs[index][0] !== pairs[index][1]))
        expect(points.slice(1).flatMap((point, at) => touching(points[at], point))).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
