// A lord's panel: its figures, its stores and its heroes.

const FIGURES = { gold: 'Gold', income: 'Gold a day', army: 'Army worth', worth: 'Total worth' };

function createLord(side, name, atlas, reveal) {
  const node = el(`section.lord.army.card.side-${side}`, { 'aria-label': `Player ${side}` });

  function heroRow(hero) {
    const row = el('button.hero-row', { type: 'button', title: 'Show on the map' },
      token(side, String(hero.number)),
      el('span', {}, el('b', {}, `${hero.class}, level ${hero.level}`), `${hero.afloat ? ' afloat' : ''} at ${atlas.address(hero.place)}`),
      el('small', {}, hero.army || 'No army'));
    row.addEventListener('click', () => reveal(hero.place));
    return row;
  }

  function show(day, { lords, heroes }) {
    const lord = lords[side - 1];
    const inSight = heroes.filter((hero) => hero.side === side);
    const unseen = lord.heroes.length - inSight.length;
    const figure = ([key, label]) => el('div', {}, el('dt', {}, label), el(`dd.${key}-figure`, {}, exact(lord[key])));
    node.replaceChildren(
      el('h2', {}, token(side, String(side)), el('bdi.name', { title: name }, name), el('bdi.race.name', {}, lord.race)),
      el('dl', {}, ...Object.entries(FIGURES).map(figure)),
      el('p.stores', {}, lord.stores),
      ...inSight.map(heroRow),
      el('p.stores', {}, unseen > 0 && `${unseen} ${unseen === 1 ? 'hero' : 'heroes'} out of sight`));
  }

  return { node, show };
}
