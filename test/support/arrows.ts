/** An agent from one line of arrows: `agent('p1', 'tax -> price 2, price -> support -1', { biases: { price: 0.5 } })`. */
export function agent(id, arrows, { biases = {}, kinds = {}, link = {}, ...fields } = {}) {
  const links = arrows
    .split(',')
    .filter((arrow) => arrow.trim() !== '')
    .map((arrow) => {
      const [from, , to, weight] = arrow.trim().split(/\s+/);
      return { from, to, weight: Number(weight), ...link };
    });
  const ids = new Set([...links.flatMap(({ from, to }) => [from, to]), ...Object.keys(biases)]);
  const concepts = [...ids].map((name) => ({
    id: name,
    bias: Object.hasOwn(biases, name) ? biases[name] : 0,
    ...(Object.hasOwn(kinds, name) && { kind: kinds[name] }),
  }));
  return { id, stances: ids.has('support') ? ['support'] : [], concepts, links, ...fields };
}

export const jsonLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

export const doing = (concept, value) => ({ operations: [{ op: 'do', concept, value }] });
