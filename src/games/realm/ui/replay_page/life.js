// The living map: walkers, their buildings and the bounties' flags. It is all on the surface.

const MONSTER_FILL = '#6b1f7c';
// Larger than life, so that a flag is found on the whole of a large map.
const FLAG_SIZE = 1.7;
const LIFE_SHAPES = {
  // Round for player 1 and square for player 2, like their heroes.
  adventurer1: 'M-.32 0a.32.32 0 1 0 .64 0a.32.32 0 1 0-.64 0',
  adventurer2: 'M-.29-.29h.58v.58h-.58z',
  watchman: 'M-.22-.25h.44v.24q0 .2-.22.3-.22-.1-.22-.3z',
  carrier: 'M-.3-.2h.6v.28h-.6zM-.27.2a.1.1 0 1 0 .2 0a.1.1 0 1 0-.2 0M.07.2a.1.1 0 1 0 .2 0a.1.1 0 1 0-.2 0',
  raider: 'M-.32-.36-.12-.14h.24L.32-.36V.05L0 .36-.32.05z',
  stronghold: 'M-.58.52V-.62l.29.36L0-.7l.29.44.29-.36V.52z',
  Village: 'M-.48.36v-.36l.22-.24.22.24v.36zM.02.36v-.48l.23-.26.23.26v.48z',
  'Caravan Post': 'M-.48.36 0-.42l.48.78h-.34L0 .06-.14.36z',
  'Wayside Tavern': 'M-.34-.34h.48v.14h.24v.4h-.24v.16h-.48z',
  flag: 'M-.04.1V-1.08H.86L.68-.76.86-.44H.05V.1z',
};
for (const [name, path] of Object.entries(LIFE_SHAPES)) SHAPES[name] = new Path2D(path);

/** Returns a function that gives a day's living map as `watcher` knows it. */
function readLife({ days, frames }, atlas) {
  const roster = new Map(days.flatMap(({ newcomers }) => newcomers.map(([id, name, role, side]) => [id, { id, name, role, side }])));
  const sighted = (id, sighting) => ({ ...roster.get(id), place: sighting >> 3, ...atlas.spot(sighting >> 3), seen: sighting & 3, indoors: sighting & 4 });

  return (day, watcher, explored) => {
    const isSeen = (walker) => !watcher || walker.seen & watcher;
    const flagsOf = ({ flags }) => flags.filter(({ side }) => !watcher || side === watcher);
    const tracks = new Map(days[day].tracks.map(([id, first, ...changes]) => {
      let sighting = 0;
      return [id, [...Array(first), ...changes.map((change) => sighted(id, (sighting += change)))]];
    }));
    const standing = (past) => past.walkers.map(([id, sighting, health, level]) => ({ ...sighted(id, sighting), health, level }));
    const buildings = days.slice(0, day + 1).findLast((past) => past.buildings)?.buildings ?? [];
    const eve = days[Math.max(0, day - 1)];
    const still = standing(eve).filter(({ id }) => !tracks.has(id));
    return {
      walkers: standing(days[day]).filter(isSeen),
      buildings: buildings.map(([place, name, side]) => ({ place, name, side })).filter(({ place }) => explored[place]),
      flags: flagsOf(days[day]),
      trails: [...tracks.values()].map((track) => track.filter(Boolean)).filter(([{ role, side }]) => role === 'adventurer' && (!watcher || side === watcher)),
      /** The walkers and flags when a share of the ticks that led to this day has passed. */
      during(share) {
        const [frame, part] = [Math.floor(share * frames), (share * frames) % 1];
        const moving = [...tracks.values()].filter((track) => track[frame]).map((track) => {
          const [from, to = from] = track.slice(frame);
          return { ...from, x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
        });
        return { walkers: [...still, ...moving].filter(isSeen), flags: flagsOf(eve), trails: [] };
      },
    };
  };
}

function paintWalker(pen, at, { role, side, name }) {
  const shape = { adventurer: `adventurer${side}`, guard: 'watchman', collector: 'carrier', caravan: 'carrier' }[role] ?? role;
  stamp(pen, at, shape, side ? SIDE_FILLS[side] : MONSTER_FILL, shape === 'carrier' ? FIND_FILL : WHITE);
  if (role === 'adventurer') write(pen, [...name][0], at.x + 0.5, at.y + 0.5, 0.44, WHITE);
  if (role === 'stronghold') write(pen, [...name][0], at.x + 0.5, at.y + 0.66, 0.6, WHITE);
}

function paintBuilding(pen, at, { name, side }) {
  stamp(pen, at, name, SIDE_FILLS[0], SIDE_FILLS[side], 0.11);
}

/** It grows from the foot of its pole. `across` and `down` mirror it when they are -1. */
function paintFlag(pen, { x, y }, { side, number, radius }, [across, down] = [1, 1], size = 1) {
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  pen.scale(size * across, size * down);
  stamp(pen, { x: -0.5, y: -0.5 }, 'flag', radius ? INK : FIND_FILL, SIDE_FILLS[side], 0.09);
  pen.scale(across, down);
  write(pen, radius ? '!' : String(number), 0.38 * across, -0.76 * down, 0.5, radius ? WHITE : INK);
  pen.restore();
}

/** A flag at the map's top or right edge is turned inward. */
function plantFlag(pen, atlas, at, flag) {
  paintFlag(pen, at, flag, [at.x < atlas.width - 1 ? 1 : -1, at.y < 2 ? -1 : 1], FLAG_SIZE);
}

function dashed(pen, side, lineWidth, dash, trace) {
  pen.save();
  pen.beginPath();
  trace();
  pen.setLineDash(dash);
  Object.assign(pen, { strokeStyle: SIDE_FILLS[side], lineWidth, lineCap: 'butt', lineJoin: 'round' });
  pen.stroke();
  pen.restore();
}

function paintRally(pen, { x, y }, side) {
  dashed(pen, 0, 0.22, [], () => pen.arc(x + 0.5, y + 0.5, 1.05, 0, 2 * Math.PI));
  dashed(pen, side, 0.22, [0.33, 0.33], () => pen.arc(x + 0.5, y + 0.5, 1.05, 0, 2 * Math.PI));
}

/** Distances count a diagonal as one step, so the area is a square. */
function paintWarnedArea(pen, { x, y }, { side, radius }) {
  const square = [x - radius, y - radius, 2 * radius + 1, 2 * radius + 1];
  pen.fillStyle = `${SIDE_FILLS[side]}1c`;
  pen.fillRect(...square);
  dashed(pen, side, 0.16, [0.6, 0.3], () => pen.rect(...square));
}

/** What lies under the sites and heroes. */
function paintLand(pen, atlas, { flags, trails, buildings }) {
  for (const flag of flags) {
    if (flag.radius) paintWarnedArea(pen, atlas.spot(flag.place), flag);
    if (flag.rally !== undefined) paintRally(pen, atlas.spot(flag.rally), flag.side);
  }
  for (const trail of trails) dashed(pen, trail[0].side, 0.06, [0.14, 0.14], () => trail.forEach(({ x, y }) => pen.lineTo(x + 0.5, y + 0.5)));
  for (const building of buildings) paintBuilding(pen, atlas.spot(building.place), building);
}

/** Those who share a place stand in a ring, and leave its middle to whatever else is there. */
function paintWalkers(pen, { walkers, sites, heroes, buildings }) {
  const abroad = walkers.filter(({ indoors, role }) => !indoors && role !== 'stronghold');
  const strongholds = walkers.filter(({ role }) => role === 'stronghold');
  const taken = new Set([...sites, ...heroes, ...buildings, ...strongholds].map(({ place }) => place));
  for (const stronghold of strongholds) paintWalker(pen, stronghold, stronghold);
  for (const walker of abroad) {
    const crowd = abroad.filter(({ place }) => place === walker.place);
    const reach = taken.has(walker.place) ? 0.55 : crowd.length > 1 ? 0.32 : 0;
    const angle = Math.PI * (0.75 + (2 * crowd.indexOf(walker)) / crowd.length);
    paintWalker(pen, { x: walker.x + reach * Math.cos(angle), y: walker.y + reach * Math.sin(angle) }, walker);
  }
}

/** The tooltip's lines for a place. */
function describeLife(players, { walkers, buildings, flags }, place) {
  const of = (side) => (side ? ` of ${players[side - 1]}` : '');
  const here = (things) => things.filter((thing) => thing.place === place);
  return [
    ...here(buildings).map(({ name, side }) => `${name}${of(side)}`),
    ...here(walkers).map(({ name, id, role, side, level, health }) =>
      `${name} ${id}${of(side)}${role === 'adventurer' ? `, level ${level}` : ''}${health < 100 ? `, ${health}% health` : ''}`),
    ...here(flags).map(({ number, side, offer, prospect }) => `Bounty ${number}${of(side)}: ${offer}. ${prospect}`),
    ...flags.filter(({ rally }) => rally === place).map(({ number, side, prospect }) => `Rally for bounty ${number}${of(side)}. ${prospect}`),
  ];
}

function lifeLegend(entry) {
  const walker = (title, role, side, name) => entry(title, role === 'stronghold' ? 1.5 : 0.9, (pen, at) => paintWalker(pen, at, { role, side, name }));
  const flag = (title, radius) => entry(title, 1.4, (pen, { x, y }) => paintFlag(pen, { x: x - 0.4, y: y + 0.5 }, { side: 1, number: 1, radius }));
  return [
    flag('Bounty, by number'),
    flag('Warning, in a dashed square', 1),
    entry('Rally', 2.5, (pen, at) => paintRally(pen, at, 1)),
    walker('Adventurer, by its calling', 'adventurer', 1, 'R'),
    entry("An adventurer's way", 1, (pen) => dashed(pen, 1, 0.1, [0.14, 0.14], () => [0, 1].forEach((end) => pen.lineTo(end, 1 - end)))),
    walker('Guard', 'guard', 1),
    walker('Tax collector or caravan', 'caravan', 1),
    walker('Raider', 'raider', 0),
    walker('Stronghold', 'stronghold', 0, 'B'),
    ...['Village', 'Caravan Post', 'Wayside Tavern'].map((name) => entry(name, 1.15, (pen, at) => paintBuilding(pen, at, { name, side: 1 }))),
  ];
}
