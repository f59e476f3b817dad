// A lord's panel: its figures, its stores, its heroes and its bounties.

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

  function bountyRow({ number, offer, prospect, place }) {
    const row = el('button.bounty-row', { type: 'button', title: 'Show on the map' },
      el('b.pennant', {}, String(number)), el('span', {}, offer), el('small', {}, prospect));
    row.addEventListener('click', () => reveal(place));
    return row;
  }

  function show(day, { lords, heroes, walkers, flags }) {
    const adventurers = walkers.filter((walker) => walker.side === side && walker.role === 'adventurer');
    const lord = lords[side - 1];
    const inSight = heroes.filter((hero) => hero.side === side);
    const unseen = lord.heroes.length - inSight.length;
    const figure = ([key, label]) => el('div', {}, el('dt', {}, label), el(`dd.${key}-figure`, {}, exact(lord[key])));
    node.replaceChildren(
      el('h2', {}, token(side, String(side)), el('bdi.name', { title: name }, name), el('bdi.race.name', {}, lord.race)),
      el('dl', {}, ...Object.entries(FIGURES).map(figure)),
      el('p.stores', {}, lord.stores),
      ...inSight.map(heroRow),
      el('p.stores', {}, unseen > 0 && `${unseen} ${unseen === 1 ? 'hero' : 'heroes'} out of sight`),
      el('p.stores', {}, adventurers.length > 0 && `${counted(adventurers.length, 'adventurer')} in sight`),
      ...flags.filter((flag) => flag.side === side).map(bountyRow));
  }

  return { node, show };
}
