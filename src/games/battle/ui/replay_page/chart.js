// Both armies' worth over the game. It lies above the scrubber, on the same scale.

const CHART_COLUMNS = 1000;

function createChart(timeline, seek) {
  const span = Math.max(1, timeline.last);
  const top = Math.max(...timeline.worths.map((worth) => worth.reduce((a, b) => Math.max(a, b))));
  const height = (worth) => 100 - (100 * worth) / (top || 1);

  function line(worth) {
    const columns = Math.min(span, CHART_COLUMNS);
    let path = `M0 ${height(worth[0])}`;
    for (let column = 1; column <= columns; column++) {
      const step = Math.min(timeline.last, Math.round((column * span) / columns));
      path += `H${((100 * step) / span).toFixed(2)}V${height(worth[step]).toFixed(2)}`;
    }
    return path;
  }

  const lines = timeline.worths.flatMap((worth, index) => [
    svg('path', { class: `area side-${index + 1}`, d: `${line(worth)}V100H0z` }),
    svg('path', { class: `line side-${index + 1}`, d: line(worth) }),
  ]);
  const [dots, values] = [[token(1), token(2)], [el('b'), el('b')]];
  const cursor = el('div.cursor', {}, ...dots);
  const label = "Both armies' worth over the game";
  const plot = el('div.plot', {},
    svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': label }, ...lines),
    cursor);
  const keys = values.map((value, index) => el(`span.key.side-${index + 1}`, {}, token(index + 1), value));
  const node = el('figure.chart', {}, el('figcaption', {}, el('span', {}, `Army worth, 0 to ${exact(top)}`), ...keys), plot);

  function seekTo({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round(((clientX - left) / width) * span));
  }
  plot.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    plot.setPointerCapture(event.pointerId);
    seekTo(event);
  });
  plot.addEventListener('pointermove', (event) => plot.hasPointerCapture(event.pointerId) && seekTo(event));

  function show(step) {
    cursor.style.left = `${(100 * step) / span}%`;
    timeline.worths.forEach((worth, index) => {
      dots[index].style.top = `${height(worth[step])}%`;
      values[index].textContent = exact(worth[step]);
    });
  }

  return { node, show };
}
