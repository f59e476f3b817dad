// Marks what a step did. The marks stay until the next step, so that they also tell it without motion.

const AIMED = new Set(['move', 'blow', 'shot', 'spell', 'volley']);
const FIGURED = new Set(['wound', 'revival', 'heal']);

/** An arrow from cell to cell that stops short of the piece at its head. One unit is one cell. */
function arrow({ name, at, to }, side) {
  const length = Math.hypot(to.x - at.x, to.y - at.y);
  // A stack may heal itself.
  if (length === 0) return svg('g', {});
  const angle = (Math.atan2(to.y - at.y, to.x - at.x) * 180) / Math.PI;
  const [tail, tip] = [name === 'move' ? 0.14 : 0.3, length - 0.36];
  const transform = `translate(${at.x + 0.5} ${at.y + 0.5}) rotate(${angle})`;
  const mark = svg('g', { class: `arrow ${name} side-${side}`, transform },
    name === 'move' && svg('circle', { r: 0.11 }),
    svg('path', { class: 'shaft', d: `M${tail} 0H${tip - 0.18}` }),
    svg('path', { d: `M${tip} 0l-.24 -.14v.28z` }));
  if (name !== 'move' && name !== 'blow') {
    mark.append(svg('circle', { class: 'missile', r: name === 'spell' ? 0.2 : 0.11, style: `--reach: ${length}px` }));
  }
  return mark;
}

function ring(name, { x, y }, radius) {
  return svg('circle', { class: `ring ${name}`, cx: x + 0.5, cy: y + 0.5, r: radius });
}

function cross({ x, y }) {
  return svg('path', { class: 'fall', d: `M${x + 0.3} ${y + 0.3}l.4 .4m0 -.4l-.4 .4` });
}

function groundMarks(effect) {
  switch (effect.name) {
    case 'spell':
      return [ring('spell', effect.to, 0.6)];
    case 'volley':
      return [ring('volley', effect.to, 1.3)];
    case 'blast':
      return [ring('blast', effect.at, 1.3)];
    case 'fall':
      return [cross(effect.at)];
    default:
      return [];
  }
}

/** One label for each cell, however many wounds it took. */
function figuresOf(effects, width) {
  const totals = new Map();
  for (const { name, at, amount } of effects.filter(({ name, amount }) => FIGURED.has(name) && amount > 0)) {
    const key = `${at.x} ${at.y}`;
    if (!totals.has(key)) totals.set(key, { ...at, wound: 0, revival: 0, heal: 0 });
    totals.get(key)[name] += amount;
  }
  return [...totals.values()].map(({ x, y, wound, revival, heal }) =>
    el(`span.figure${x >= width - 1 ? '.at-edge' : ''}`, { style: `--x: ${x}; --y: ${y}` },
      heal > 0 && el('span.heal', {}, `+${brief(heal)}`),
      wound > 0 && el('span.wound', {}, `−${brief(wound)}`),
      revival > 0 && el('span.revival', {}, `+${brief(revival)}`)));
}
