// Building blocks. Text only ever enters the page as text nodes and attribute values, never as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

/** `el('p.note.small', {title}, ...children)`; children that are false or empty are left out. */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return filled(node, attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

// Drawn here, since fonts differ in which symbols they have.
const ICONS = {
  first: 'M3 3h2v10H3zM13 3v10L6 8z',
  previousRound: 'M8 3v10L2 8zM14 3v10L8 8z',
  previous: 'M11 3v10L4 8z',
  play: 'M4 2v12l10-6z',
  pause: 'M3 2h4v12H3zM9 2h4v12H9z',
  next: 'M5 3v10l7-5z',
  nextRound: 'M2 3v10l6-5zM8 3v10l6-5z',
  last: 'M11 3h2v10h-2zM3 3v10l7-5z',
  crown: 'M2 14 0 4l5 4 3-6 3 6 5-4-2 10z',
  frozen: 'M7 1h2v14H7zM1.4 5.4l1-1.8 12.2 7-1 1.8zM13.6 3.6l1 1.8-12.2 7-1-1.8z',
  stunned: 'M10 0 3 9h4l-1 7 7-9H9z',
  shield: 'M8 1l6 2v5q0 5-6 7-6-2-6-7V3z',
  poison: 'M8 1q5 6 5 9a5 5 0 0 1-10 0q0-3 5-9z',
  helpful: 'M8 1l7 7h-4v7H5V8H1z',
  harmful: 'M8 15l7-7h-4V1H5v7H1z',
  defending: 'M2 2h3v3h2V2h2v3h2V2h3v12H2z',
  waiting: 'M3 1h10v2L9 8l4 5v2H3v-2l4-5-4-5z',
};

function icon(name) {
  return svg('svg', { class: `icon ${name}`, viewBox: '0 0 16 16', 'aria-hidden': true }, svg('path', { d: ICONS[name] }));
}

const exact = new Intl.NumberFormat('en').format;
const rounded = new Intl.NumberFormat('en', { notation: 'compact', roundingMode: 'trunc' }).format;
const brief = (number) => (number < 10000 ? String(number) : rounded(number));
const counted = (count, noun) => `${exact(count)} ${noun}${count === 1 ? '' : 's'}`;

function meter(name, value, full) {
  return el(`span.meter.${name}`, { style: `--share: ${full ? Math.min(1, value / full) : 0}` });
}

/** The shape that stands for a side: round for player 1 and square for player 2. */
function token(side, text = '', hero = false) {
  return el(`span.token.side-${side}${hero ? '.hero' : ''}`, { 'aria-hidden': true }, text, hero && icon('crown'));
}

function conditionsOf(piece) {
  return [
    { name: 'frozen', turns: piece.frozen, text: 'frozen' },
    { name: 'stunned', turns: piece.stunned, text: 'stunned' },
    { name: 'shield', turns: piece.shield, text: 'shielded' },
    { name: 'poison', turns: piece.poisonTurns, text: `${exact(piece.poison)} poison` },
  ].filter(({ turns }) => turns > 0).concat(piece.marks);
}

function describe(piece) {
  const { kind, count, health, fullHealth, figures } = piece;
  const name = kind.hero ? `${kind.name} (hero)` : `${exact(count)} × ${kind.name}`;
  if (!fullHealth) return name;
  return [
    `${name}${count ? ` at ${Math.floor(piece.x)} ${piece.y}` : ''}, player ${kind.side}`,
    `health ${exact(health)} of ${exact(fullHealth)}`,
    figures,
    ...conditionsOf(piece).map(({ text, turns }) => (turns ? `${text} for ${counted(turns, 'turn')}` : text)),
    ...kind.powers,
  ].join(' · ');
}
