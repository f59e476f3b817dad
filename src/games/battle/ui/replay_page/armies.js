// A player's panel: worth, mana and every piece, the fallen too.

function rosterRow(piece) {
  const { kind, count, fullCount, fullHealth } = piece;
  const tally = kind.hero ? 'hero' : exact(count);
  const conditions = conditionsOf(piece).map(({ name, text, turns }) =>
    el(`span.condition.${name}`, {}, icon(name), turns ? `${text}, ${counted(turns, 'turn')}` : text));
  return el(count > 0 ? 'li' : 'li.fallen', { title: describe(piece), 'data-id': piece.id },
    token(kind.side, kind.initials, kind.hero),
    el('bdi.name', {}, kind.name),
    el('span.tally', {}, tally, !kind.hero && fullCount > 0 && el('small', {}, ` / ${exact(fullCount)}`)),
    fullHealth > 0 && meter('health', piece.health, fullHealth),
    conditions.length > 0 && el('span.conditions', {}, ...conditions));
}

function createArmy(side, name) {
  const node = el(`section.army.card.side-${side}`, { 'aria-label': `Player ${side}` });

  function show(step, state) {
    const { race, worth, mana, fullMana } = state.players[side - 1];
    const pieces = state.pieces.filter(({ kind, count, fullHealth }) => kind.side === side && count + fullHealth > 0);
    const parts = [
      el('h2', {},
        token(side, String(side)),
        el('bdi.name', { title: name }, name),
        state.toMove === side && el('small.to-move', {}, 'to move')),
      el('p.standing', {}, el('bdi.name', {}, race ?? (state.round === 0 && 'No race yet')), el('span', {}, 'worth ', el('b.worth', {}, exact(worth)))),
      el('ul', {}, ...pieces.map(rosterRow)),
    ];
    if (fullMana > 0) {
      parts.push(el('p.mana', {}, 'Mana', meter('mana', mana, fullMana), el('span.tally', {}, `${exact(mana)} / ${exact(fullMana)}`)));
    }
    node.replaceChildren(...parts);
  }

  return { node, show };
}
