// The list of what happened. It holds only a stretch of a long game at a time.

const MOST_ROWS = 400;

function createEvents(timeline, seek) {
  const list = el('div.event-list');
  const node = el('section.events.card', {}, el('h2', {}, 'Events'), list);
  let [first, end] = [0, 0];

  const jump = (selector, step, ...children) => el(selector, { type: 'button', 'data-step': step }, ...children);

  function fillAround(step) {
    first = Math.max(0, Math.min(step - MOST_ROWS / 2, timeline.last + 1 - MOST_ROWS));
    end = Math.min(timeline.last + 1, first + MOST_ROWS);
    const rows = first > 0 ? [jump('button.more', first - 1, `${exact(first)} earlier`)] : [];
    for (let at = first; at < end; at++) {
      const [round, side] = [timeline.roundPlayed(at), timeline.actor(at)];
      if (at === first || round !== timeline.roundPlayed(at - 1)) rows.push(el('h3', {}, round ? `Round ${round}` : 'Set-up'));
      const row = jump('button.event', at, side > 0 && token(side), el('span.told', {}, timeline.sentences(at).join(' ')));
      // The arrow keys go through the rows; Tab need not.
      row.tabIndex = -1;
      rows.push(row);
    }
    if (end <= timeline.last) rows.push(jump('button.more', end, `${exact(timeline.last + 1 - end)} later`));
    list.replaceChildren(...rows);
  }

  function show(step) {
    if (step < first || step >= end) fillAround(step);
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const row = list.querySelector(`.event[data-step="${step}"]`);
    row.setAttribute('aria-current', 'step');
    // scrollIntoView would move the whole page, too.
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }

  list.addEventListener('click', ({ target }) => {
    const row = target.closest('[data-step]');
    if (row) seek(Number(row.dataset.step));
  });
  return { node, show };
}
