// The map: one level at a time on a canvas, with a tooltip for each place.

const LEVEL_NAMES = ['Surface', 'Underground'];
const ZOOMED_CELL = 28;
// Phones refuse a canvas that is much larger.
const MOST_CANVAS_EDGE = 4000;

const heroTitle = (hero) => `${hero.class} ${hero.number}, level ${hero.level}${hero.afloat ? ', afloat' : ''}`;

/** The lines that tell of a place. */
function describePlace(atlas, players, state, place) {
  const life = describeLife(players, state, place);
  if (!state.explored[place]) return [...life, `Unexplored, ${atlas.address(place)}`];
  const aura = atlas.auras.get(place);
  const here = (things) => things.filter((thing) => thing.place === place);
  return [
    ...here(state.heroes).flatMap((hero) => [`${heroTitle(hero)}, of ${players[hero.side - 1]}`, hero.army || 'No army']),
    ...here(state.sites).flatMap(({ object, owner, guard, colour, shown }) => [
      `${object?.name ?? 'Castle'}${colour ? ` (${colour})` : ''}${owner ? ` of ${players[owner - 1]}` : ''}`,
      shown ?? object?.does,
      guard && `Guard: ${guard}`,
    ]),
    ...life,
    ...here(state.boats).map(() => 'An empty boat'),
    aura && `${aura.name}: ${aura.ground[1]}`,
    `${atlas.ground[place].name}, ${atlas.address(place)}`,
  ].filter(Boolean);
}

function createMap(atlas, players) {
  const canvas = el('canvas', { role: 'img' });
  const tooltip = el('div.tooltip', { role: 'status', hidden: '' });
  const pane = el('div.map-pane', {}, canvas);
  const node = el('div.map', { style: `--aspect: ${atlas.width / atlas.height}; --zoomed: ${atlas.width * ZOOMED_CELL}px` }, pane, tooltip);
  const grounds = new Map();
  let [state, level, focus] = [null, 0, null];
  // While the ticks that led to the day are being played: when they began, and how long they take.
  let [motion, request] = [null, 0];

  function penFor(target, cell) {
    Object.assign(target, { width: atlas.width * cell, height: atlas.height * cell });
    const pen = target.getContext('2d');
    pen.scale(cell, cell);
    return pen;
  }

  function paint() {
    // A whole number of pixels to a cell leaves no seams.
    const wanted = Math.ceil((canvas.clientWidth * devicePixelRatio) / atlas.width);
    const cell = Math.max(1, Math.min(Math.max(wanted, 12), Math.floor(MOST_CANVAS_EDGE / Math.max(atlas.width, atlas.height))));
    if (grounds.get(level)?.width !== atlas.width * cell) {
      grounds.set(level, el('canvas'));
      const groundPen = penFor(grounds.get(level), cell);
      paintGround(groundPen, atlas, level);
      paintAuras(groundPen, atlas, level);
    }
    const pen = penFor(canvas, cell);
    pen.drawImage(grounds.get(level), 0, 0, atlas.width, atlas.height);
    paintFog(pen, atlas, level, state.explored);
    const share = motion ? (performance.now() - motion.start) / motion.milliseconds : 1;
    paintMarks(pen, atlas, level, share < 1 ? { ...state, ...state.during(share) } : state);
    cancelAnimationFrame(request);
    if (share < 1) request = requestAnimationFrame(paint);
    if (focus !== null) stamp(pen, atlas.spot(focus), 'focus', 'transparent', WHITE, 0.12);
    canvas.ariaLabel = `${LEVEL_NAMES[level]} on day ${state.day}`;
    placeTooltip();
  }

  function placeTooltip() {
    tooltip.hidden = focus === null;
    if (focus === null) return;
    tooltip.replaceChildren(...describePlace(atlas, players, state, focus).map((line) => el('p', {}, line)));
    const [{ x, y }, drawn, frame] = [atlas.spot(focus), canvas.getBoundingClientRect(), node.getBoundingClientRect()];
    const cell = drawn.width / atlas.width;
    const [left, top] = [drawn.left - frame.left + (x + 0.5) * cell, drawn.top - frame.top + (y + 0.5) * cell];
    const within = (start, size, room) => `${Math.max(0, Math.min(start, room - size))}px`;
    tooltip.style.left = within(left - tooltip.offsetWidth / 2, tooltip.offsetWidth, frame.width);
    tooltip.style.top = within(top > frame.height / 2 ? top - cell - tooltip.offsetHeight : top + cell, tooltip.offsetHeight, frame.height);
  }

  function setFocus(place) {
    if (place === focus) return;
    focus = place;
    paint();
  }

  function centreOn(place) {
    const [{ x, y }, cell] = [atlas.spot(place), canvas.clientWidth / atlas.width];
    pane.scrollTo(x * cell - pane.clientWidth / 2, y * cell - pane.clientHeight / 2);
  }

  function pointAt({ offsetX, offsetY }) {
    const along = (offset, size, cells) => Math.max(0, Math.min(cells - 1, Math.floor((offset / size) * cells)));
    setFocus(atlas.place(along(offsetX, canvas.clientWidth, atlas.width), along(offsetY, canvas.clientHeight, atlas.height), level));
  }

  canvas.addEventListener('mousemove', pointAt);
  canvas.addEventListener('mouseleave', () => setFocus(null));
  pane.addEventListener('scroll', placeTooltip);
  new ResizeObserver(() => state && paint()).observe(pane);

  return {
    node,
    show(shown, settings) {
      if (settings.level !== level || shown.day !== state?.day) focus = null;
      [state, level] = [shown, settings.level];
      motion = settings.milliseconds ? { start: performance.now(), milliseconds: settings.milliseconds } : null;
      const wasZoomed = node.classList.contains('zoomed');
      node.classList.toggle('zoomed', settings.zoom > 0);
      paint();
      // A corner of the map may be nothing but fog.
      const sight = [...state.heroes, ...state.sites].find(({ place }) => atlas.spot(place).level === level);
      if (sight && !wasZoomed) centreOn(sight.place);
    },
    /** Brings a place of the level on show into view, and tells of it. */
    reveal(place) {
      centreOn(place);
      node.scrollIntoView({ block: 'nearest' });
      setFocus(place);
    },
  };
}
