// The viewer: puts the parts together and keeps them at one step.

const MILLISECONDS_PER_STEP = 900;
const BATTLE_WORDS = {
  step: 'step',
  round: 'round',
  stage: ({ toMove, round }) => (toMove === 0 ? 'Over' : round > 0 ? `Round ${round}` : 'Set-up'),
};
const viewers = new WeakMap();

/**
 * Shows a game in `element`, in place of whatever is there, an earlier game included.
 * Returns `{seek(step), unmount()}`.
 */
function mountReplay(element, data) {
  viewers.get(element)?.unmount();
  const timeline = readTimeline(data);
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let current = null;
  let timer = null;
  let inspected = null;

  const board = createBoard(data, timeline);
  const armies = data.players.map((name, index) => createArmy(index + 1, name));
  const events = createEvents(timeline, seek);
  const chart = createChart(timeline, seek);
  const controls = createControls(timeline, seek, playPause, BATTLE_WORDS);
  const caption = el('p.caption', { 'aria-live': 'polite' });
  const root = el('div.replay', { tabindex: -1 },
    heading(data),
    el('div.panes', {},
      el('div.stage', {}, board.node, caption, el('div.transport.card', {}, chart.node, controls.node)),
      el('div.armies', {}, ...armies.map(({ node }) => node)),
      events.node));

  const beat = () => MILLISECONDS_PER_STEP / controls.speed();

  function show(step) {
    const state = timeline.state(step);
    const animated = current !== null && step === current + 1 && !stillness.matches;
    current = step;
    root.style.setProperty('--beat', `${beat()}ms`);
    for (const part of [board, ...armies, chart, controls, events]) part.show(step, state, animated);
    inspect(null);
    caption.scrollTop = 0;
  }

  /** Tells of a piece in place of the step, since a touch screen shows no tooltips. */
  function inspect(id) {
    inspected = id;
    for (const node of root.querySelectorAll('[data-id]')) node.classList.toggle('inspected', node.dataset.id === id);
    caption.textContent = id === null ? timeline.sentences(current).join(' ') : describe(timeline.state(current).pieces[id]);
  }

  function setTimer(next) {
    clearTimeout(timer);
    if ((timer === null) !== (next === null)) controls.showPlaying(next !== null);
    caption.setAttribute('aria-live', next === null ? 'polite' : 'off');
    timer = next;
  }

  function seek(step) {
    setTimer(null);
    const within = Math.max(0, Math.min(timeline.last, step));
    if (within !== current) show(within);
  }

  function playFrom(step) {
    show(step);
    setTimer(step < timeline.last ? setTimeout(playFrom, beat(), step + 1) : null);
  }

  function playPause() {
    if (timer !== null) setTimer(null);
    else playFrom(current < timeline.last ? current + 1 : 0);
  }

  function onKey(event) {
    // The keys of the rest of a larger page are its own.
    const ours = root.contains(event.target) || event.target.contains(root);
    if (ours && root.offsetParent !== null) controls.press(event);
  }

  function unmount() {
    setTimer(null);
    document.removeEventListener('keydown', onKey);
    root.remove();
  }

  root.addEventListener('click', ({ target }) => {
    const id = target.closest('[data-id]')?.dataset.id ?? null;
    if (id !== null || inspected !== null) inspect(id === inspected ? null : id);
  });
  document.addEventListener('keydown', onKey);
  element.replaceChildren(root);
  seek(timeline.state(0).round > 0 ? 0 : (timeline.roundStarts[1] ?? timeline.last));
  viewers.set(element, { seek, unmount });
  return viewers.get(element);
}
