// The grid and its pieces.

function pieceNode(piece) {
  const { kind, x, y } = piece;
  const conditions = conditionsOf(piece).map(({ name }) => el(`span.condition.${name}`, {}, icon(name)));
  const label = describe(piece);
  const style = `--x: ${x}; --y: ${y}`;
  return el(piece.active ? 'div.piece.active' : 'div.piece', { style, role: 'img', 'aria-label': label, title: label, 'data-id': piece.id },
    token(kind.side, kind.initials, kind.hero),
    !kind.hero && el('span.count', {}, brief(piece.count)),
    meter('health', piece.health, piece.fullHealth),
    el('span.conditions', {}, ...conditions));
}

/** Has a piece that stood at `before` slide, lunge or flinch, as the effects say. */
function setInMotion(node, piece, before, effects) {
  const here = (wanted) => effects.find(({ name, at }) => name === wanted && at.x === piece.x && at.y === piece.y);
  const start = (motion, { x, y }) => {
    node.classList.add(motion);
    node.style.setProperty('--dx', x - piece.x);
    node.style.setProperty('--dy', y - piece.y);
  };
  if (before.x !== piece.x || before.y !== piece.y) start('sliding', before);
  else if (here('blow')) start('lunging', here('blow').to);
  if (here('wound')) node.classList.add('flinching');
}

/** What never changes: the hexes, whose rows are one unit apart, and the obstacles. */
function terrain({ width, height, hex, obstacles }, { place }) {
  const shape = (name, { x, y }, outline) => svg('path', { class: name, d: `M${x} ${y}${outline}z` });
  const hexes = Array.from({ length: hex ? width * height : 0 }, (_, at) => place(at % width, Math.floor(at / width)));
  return [
    ...hexes.map((cell) => shape('hex', cell, 'm0 .15l.5 -.3 .5 .3v.7l-.5 .3 -.5 -.3')),
    ...obstacles.map(([x, y]) => shape('obstacle', place(x, y), 'm.1 .8l.1 -.4 .25 -.25 .3 .1 .15 .55')),
  ];
}

function createBoard(data, timeline) {
  const { width, height, hex } = data;
  const span = hex ? width + 0.5 : width;
  const numbers = (count) => Array.from({ length: count }, (_, number) => el('span', {}, String(number)));
  const pieces = el('div.pieces');
  const layer = () => svg('svg', { class: 'marks', viewBox: `0 0 ${span} ${height}`, 'aria-hidden': true });
  const [ground, air] = [layer(), layer()];
  const figures = el('div.figures', { 'aria-hidden': true });
  const banner = el('p.banner');
  const field = el('div.field', { role: 'group', 'aria-label': `The board, ${width} by ${height}` },
    filled(layer(), {}, terrain(data, timeline)), ground, pieces, air, figures, banner);
  const node = el(hex ? 'div.board.hexes' : 'div.board', { style: `--columns: ${width}; --span: ${span}; --rows: ${height}` },
    el('div.columns', { 'aria-hidden': true }, ...numbers(width)),
    el('div.rows', { 'aria-hidden': true }, ...numbers(height)),
    field);

  function show(step, state, animated) {
    const effects = timeline.effects(step);
    const before = animated && effects.length > 0 ? timeline.state(step - 1).pieces : [];
    const nodes = [];
    for (const piece of state.round > 0 ? state.pieces : []) {
      const earlier = before[piece.id];
      if (piece.count > 0) {
        nodes.push(pieceNode(piece));
        if (earlier) setInMotion(nodes.at(-1), piece, earlier, effects);
      } else if (earlier?.count > 0) {
        const style = `--x: ${earlier.x}; --y: ${earlier.y}`;
        nodes.push(el('div.dying', { style }, token(piece.kind.side, piece.kind.initials, piece.kind.hero)));
      }
    }
    field.classList.toggle('animated', animated);
    pieces.replaceChildren(...nodes);
    ground.replaceChildren(...effects.flatMap(groundMarks));
    air.replaceChildren(...effects.filter(({ name }) => AIMED.has(name)).map((aim) => arrow(aim, timeline.actor(step))));
    figures.replaceChildren(...figuresOf(effects, width));
    banner.hidden = state.round > 0;
    banner.textContent = timeline.roundStarts.length > 1 ? 'The armies are gathering' : 'The battle never began';
  }

  return { node, show };
}
