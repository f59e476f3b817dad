// The page: puts the parts together and keeps them at one day.

const MILLISECONDS_PER_DAY = 1400;
// The part of a played day in which the walkers move.
const MOVING_SHARE = 0.8;
const REALM_WORDS = { step: 'day', round: 'week', stage: ({ week }) => (week ? `Week ${week}` : 'Start') };

/** Buttons of which one is pressed. `key` presses the next. */
function createSwitch(label, key, choices, onChange) {
  const buttons = choices.map((choice) => el('button', { type: 'button' }, ...choice));
  const node = el('div.switch', { role: 'group', 'aria-label': label, title: `${label} (${key})` }, ...buttons);
  const control = { node, key, label, value: 0, choose, next: () => choose((control.value + 1) % buttons.length) };
  const mark = () => buttons.forEach((button, index) => button.setAttribute('aria-pressed', index === control.value));

  function choose(value) {
    control.value = value;
    mark();
    onChange();
  }

  buttons.forEach((button, index) => button.addEventListener('click', () => choose(index)));
  node.hidden = choices.length < 2;
  mark();
  return control;
}

function mountRealm(element, data) {
  const atlas = readAtlas(data.map);
  const days = readDays(data, atlas);
  const firstSites = days.state(0, 0).sites;
  atlas.auras = readAuras(atlas, firstSites);
  let current = 0;
  let timer = null;

  const refresh = () => show(current);
  const sights = data.players.map((name, index) => [token(index + 1, String(index + 1)), el('bdi.name', {}, name)]);
  const fog = createSwitch('Fog', 'F', [['All-seeing'], ...sights], refresh);
  const level = createSwitch('Level', 'L', LEVEL_NAMES.slice(0, atlas.levels).map((name) => [name]), refresh);
  const zoom = createSwitch('Zoom', 'Z', [['Whole'], ['Close']], refresh);
  const switches = [fog, level, zoom].filter(({ node }) => !node.hidden);
  const map = createMap(atlas, data.players);
  const lords = data.players.map((name, index) => createLord(index + 1, name, atlas, reveal));
  const battles = createBattles(data, atlas, seek);
  const story = createStory(battles.button);
  const chart = createChart(days, seek);
  const controls = createControls(days, seek, playPause, REALM_WORDS);
  controls.node.querySelector('.keys').append(...switches.map(({ key, label }) => el('span', {}, el('kbd', {}, key), label.toLowerCase())));

  function show(day, milliseconds = 0) {
    const state = days.state(day, fog.value);
    current = day;
    map.show(state, { level: level.value, zoom: zoom.value, milliseconds });
    for (const part of [...lords, story, chart, controls]) part.show(day, state);
  }

  function reveal(place) {
    if (atlas.spot(place).level !== level.value) level.next();
    map.reveal(place);
  }

  function setTimer(next) {
    clearTimeout(timer);
    if ((timer === null) !== (next === null)) controls.showPlaying(next !== null);
    timer = next;
  }

  function seek(day) {
    setTimer(null);
    const within = Math.max(0, Math.min(days.last, day));
    if (within !== current) show(within);
  }

  function playFrom(day) {
    const milliseconds = MILLISECONDS_PER_DAY / controls.speed();
    show(day, matchMedia('(prefers-reduced-motion)').matches ? 0 : MOVING_SHARE * milliseconds);
    setTimer(day < days.last ? setTimeout(playFrom, milliseconds, day + 1) : null);
  }

  function playPause() {
    if (timer !== null) setTimer(null);
    else playFrom(current < days.last ? current + 1 : 0);
  }

  document.addEventListener('keydown', (event) => {
    if (battles.dialog.open || (event.key === ' ' && event.target.matches('summary, .battle, .hero-row, .bounty-row'))) return;
    const pressed = switches.find(({ key }) => key === event.key.toUpperCase());
    if (pressed && !event.ctrlKey && !event.metaKey && !event.altKey) pressed.next();
    else controls.press(event);
  });

  // The class `replay` brings the look of the battle's viewer, whose parts this page shares.
  element.replaceChildren(
    el('div.realm.replay', {},
      heading(data),
      el('div.panes', {},
        el('div.stage', {},
          el('div.switches', {}, ...switches.map(({ node }) => node)),
          map.node,
          el('div.transport.card', {}, chart.node, controls.node)),
        el('div.armies', {}, ...lords.map(({ node }) => node)),
        story.node),
      battles.list,
      createLegend(atlas, firstSites, data.days.some(({ walkers }) => walkers.length))),
    battles.dialog);
  show(0);
}
