// The list of all battles, and the dialog that plays one in the battle's viewer.

function createBattles({ days, players }, atlas, seek) {
  const [title, stage] = [el('h2', { id: 'battle-title' }), el('div')];
  const close = el('button.close', { type: 'button' }, 'Back to the map');
  const dialog = el('dialog.battle-dialog', { 'aria-labelledby': 'battle-title' }, el('header', {}, title, close), stage);
  let viewer = null;

  function open(battle, day) {
    seek(day);
    title.textContent = `Day ${day}: the battle at ${atlas.address(battle.place)}`;
    // The viewer gives the attacker the first colour, but a lord should keep its own.
    const colours = battle.lords.map((side, index) => `--side-${index + 1}: var(--lord-${side})`);
    stage.setAttribute('style', colours.join('; '));
    dialog.showModal();
    viewer = mountReplay(stage, readData(`battle-${battle.number}`));
    stage.firstChild.focus({ preventScroll: true });
  }

  function button(battle, day) {
    const { lords: [attacker, defender], winner, place } = battle;
    const result = winner === null ? 'undecided' : winner === attacker ? 'won' : 'lost';
    const node = el('button.battle', { type: 'button' },
      token(attacker),
      el('span', {},
        el('bdi', {}, players[attacker - 1]), ' attacks ', el('bdi', {}, players[defender - 1] ?? 'a neutral army'),
        el('small', {}, `Day ${day}, at ${atlas.address(place)}: ${result}`)),
      el('b', {}, 'Watch'));
    node.addEventListener('click', () => open(battle, day));
    return node;
  }

  close.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => dialog.open || viewer.unmount());
  const buttons = days.flatMap(({ battles }, day) => battles.map((battle) => button(battle, day)));
  const list = el('details.all-battles.card', {}, el('summary', {}, `${counted(buttons.length, 'battle')} in this game`), el('div', {}, ...buttons));
  return { dialog, list, button };
}
