// The scrubber, the buttons and the keys.

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const buttonLabels = ({ step, round }) => ({
  first: 'Start',
  previousRound: `Previous ${round}`,
  previous: `Previous ${step}`,
  play: 'Play',
  next: `Next ${step}`,
  nextRound: `Next ${round}`,
  last: 'End',
});
const KEYS = new Map([
  ['Home', 'first'], ['End', 'last'],
  ['ArrowLeft', 'previous'], ['ArrowRight', 'next'],
  ['PageUp', 'previousRound'], ['PageDown', 'nextRound'],
  ['[', 'previousRound'], [']', 'nextRound'],
  ['-', 'slower'], ['+', 'faster'], ['=', 'faster'],
  [' ', 'play'],
]);
const keyHelp = ({ step, round }) => [
  [['←', '→'], step],
  [['PgUp', 'PgDn', '[', ']'], round],
  [['Home', 'End'], 'start, end'],
  [['Space'], 'play, pause'],
  [['-', '+'], 'speed'],
];

/** `words` name a `step` and a `round` of the timeline, and give a state's `stage`. */
function createControls(timeline, seek, playPause, words) {
  const stepName = words.step[0].toUpperCase() + words.step.slice(1);
  const scrubber = el('input.scrubber', { type: 'range', min: 0, max: timeline.last, 'aria-label': stepName });
  const speed = el('select', { 'aria-label': 'Speed' }, ...SPEEDS.map((value) => el('option', { value }, `${value}×`)));
  const position = el('span.position');
  let current = 0;
  speed.value = 1;

  const actions = {
    first: () => seek(0),
    previousRound: () => seek(timeline.previousRound(current)),
    previous: () => seek(current - 1),
    play: playPause,
    next: () => seek(current + 1),
    nextRound: () => seek(timeline.nextRound(current)),
    last: () => seek(timeline.last),
    slower: () => (speed.selectedIndex = Math.max(0, speed.selectedIndex - 1)),
    faster: () => (speed.selectedIndex = Math.min(SPEEDS.length - 1, speed.selectedIndex + 1)),
  };
  const buttons = {};
  for (const [name, label] of Object.entries(buttonLabels(words))) {
    buttons[name] = el(`button.${name}`, { type: 'button', 'aria-label': label, title: label }, icon(name));
    buttons[name].addEventListener('click', actions[name]);
  }
  scrubber.addEventListener('input', () => seek(scrubber.valueAsNumber));

  const help = keyHelp(words).map(([keys, job]) => el('span', {}, ...keys.map((key) => el('kbd', {}, key)), job));
  const node = el('div.controls', {},
    scrubber,
    el('div.buttons', {}, ...Object.values(buttons), speed, position),
    el('p.keys', {}, ...help));

  function show(step, state) {
    current = step;
    scrubber.value = step;
    position.replaceChildren(el('b', {}, words.stage(state)), ` · ${words.step} ${exact(step)} of ${exact(timeline.last)}`);
    scrubber.setAttribute('aria-valuetext', position.textContent);
  }

  function showPlaying(playing) {
    const label = playing ? 'Pause' : 'Play';
    filled(buttons.play, { 'aria-label': label, title: label }, []).replaceChildren(icon(playing ? 'pause' : 'play'));
  }

  function press(event) {
    const action = KEYS.get(event.key);
    // Some keyboards need AltGr, which reads as Ctrl and Alt, for the brackets.
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (!action || shortcut || (event.target === speed && action === 'play')) return;
    event.preventDefault();
    actions[action]();
  }

  return { node, show, showPlaying, press, speed: () => Number(speed.value) };
}
