// Paints what stands and moves on the ground, in units of one cell. The ground is the same in a dark page, and so are these.

const SIDE_FILLS = ['#f7f2e4', '#1d5fd6', '#e2620e'];
const [INK, WHITE, FIND_FILL, GUARD_FILL] = ['#20242c', '#fff', '#ffd84d', '#c8102e'];
const BOAT_FILL = '#8a5a2b';
const SHAPES = {
  hull: new Path2D('M-.5.12h1L.3.42h-.6z'),
  sail: new Path2D('M-.1.06v-.56L.36.06z'),
  // Wide enough to show from under a hero.
  deck: new Path2D('M-.9.28h1.8L.55.8h-1.1z'),
  portal: new Path2D('M-.68 0a.68.68 0 1 0 1.36 0a.68.68 0 1 0-1.36 0'),
  castle: new Path2D('M-.7.6V-.7h.32v.28h.22v-.28h.32v.28h.22v-.28h.32V.6z'),
  mine: new Path2D('M-.46.46v-.62L0-.56l.46.4v.62z'),
  find: new Path2D('M0-.52.52 0 0 .52-.52 0z'),
  place: new Path2D('M-.42-.2q0-.22.22-.22h.4q.22 0 .22.22v.4q0 .22-.22.22h-.4q-.22 0-.22-.22z'),
  guard: new Path2D('M.16-.58h.44v.24q0 .2-.22.3-.22-.1-.22-.3z'),
  // Round for player 1 and square for player 2, as in a battle.
  hero1: new Path2D('M-.56 0a.56.56 0 1 0 1.12 0a.56.56 0 1 0-1.12 0'),
  hero2: new Path2D('M-.5-.5h1v1h-1z'),
  battle: new Path2D('M0-.95.2-.48.67-.67.48-.2.95 0 .48.2.67.67.2.48 0 .95-.2.48-.67.67-.48.2-.95 0-.48-.2-.67-.67-.2-.48z'),
  focus: new Path2D('M-.75-.75h1.5v1.5h-1.5z'),
};

function stamp(pen, { x, y }, shape, fill, outline, lineWidth = 0.07) {
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth, lineJoin: 'round' });
  pen.fill(SHAPES[shape]);
  pen.stroke(SHAPES[shape]);
  pen.restore();
}

const shapeOf = (object) => (!object ? 'castle' : object.mine ? 'mine' : object.vanishes ? 'find' : 'place');

function paintSite(pen, at, { object, owner, guard, colour }) {
  const shape = shapeOf(object);
  // The colours of keys and monoliths are all names that CSS knows.
  if (colour) stamp(pen, at, shape, colour, colour, 0.3);
  stamp(pen, at, shape, shape === 'find' ? FIND_FILL : SIDE_FILLS[owner], owner ? WHITE : INK);
  write(pen, object?.symbol ?? String(owner), at.x + 0.5, at.y + (object ? 0.5 : 0.6), object ? 0.62 : 0.8, owner ? WHITE : INK);
  if (guard && object) stamp(pen, at, 'guard', GUARD_FILL, WHITE, 0.05);
}

function paintBoat(pen, at) {
  stamp(pen, at, 'hull', BOAT_FILL, INK);
  stamp(pen, at, 'sail', WHITE, INK);
}

function paintHero(pen, at, { side, number, afloat }) {
  if (afloat) stamp(pen, at, 'deck', BOAT_FILL, INK);
  stamp(pen, at, `hero${side}`, SIDE_FILLS[side], INK, 0.26);
  stamp(pen, at, `hero${side}`, SIDE_FILLS[side], WHITE, 0.14);
  write(pen, String(number), at.x + 0.5, at.y + 0.5, 0.72, WHITE);
}

function paintBattle(pen, at) {
  stamp(pen, at, 'battle', GUARD_FILL, WHITE);
}

function paintJourney(pen, side, spots) {
  pen.beginPath();
  for (const { x, y } of spots) pen.lineTo(x + 0.5, y + 0.5);
  for (const [strokeStyle, lineWidth] of [[WHITE, 0.34], [SIDE_FILLS[side], 0.2]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: 'round', lineJoin: 'round' });
    pen.stroke();
  }
}

/** A ring at each end that is on this level, and a dotted line if both are. */
function paintJump(pen, side, spots) {
  pen.save();
  pen.setLineDash([0.01, 0.55]);
  if (spots.length > 1) paintJourney(pen, side, spots);
  pen.restore();
  for (const at of spots) stamp(pen, at, 'portal', 'transparent', SIDE_FILLS[side], 0.14);
}

function paintMarks(pen, atlas, level, state) {
  const { journeys, jumps, boats, battles, sites, heroes, flags } = state;
  const onLevel = (things) => things.map((thing) => [atlas.spot(thing.place), thing]).filter(([at]) => at.level === level);
  const spotsOf = (places) => places.map(atlas.spot).filter((at) => at.level === level);
  if (level === 0) paintLand(pen, atlas, state);
  for (const [side, places] of journeys) paintJourney(pen, side, spotsOf(places));
  for (const [side, places] of jumps) paintJump(pen, side, spotsOf(places));
  for (const [at] of onLevel(boats)) paintBoat(pen, at);
  for (const [at] of onLevel(battles)) paintBattle(pen, at);
  for (const [at, site] of onLevel(sites)) paintSite(pen, at, site);
  if (level === 0) paintWalkers(pen, state);
  for (const [at, hero] of onLevel(heroes)) paintHero(pen, at, hero);
  for (const [at, flag] of onLevel(flags)) plantFlag(pen, atlas, at, flag);
}
