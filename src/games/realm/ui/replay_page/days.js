// Unpacks a game's data. Day 0 is the start, and day n the evening of that day.

const readData = (id) => JSON.parse(document.getElementById(id).textContent);

/** The map, with a terrain for each place. Places count row by row, and level by level. */
function readAtlas(map) {
  const { width, height } = map;
  const terrains = map.terrains.map((terrain, index) => ({ ...terrain, fill: terrainFill(terrain, index) }));
  const bySymbol = new Map(terrains.map((terrain) => [terrain.symbol, terrain]));
  const spot = (place) => ({ x: place % width, y: Math.floor(place / width) % height, level: Math.floor(place / width / height) });
  return {
    ...map,
    terrains,
    ground: Array.from(map.ground, (symbol) => bySymbol.get(symbol)),
    spot,
    place: (x, y, level) => (level * height + y) * width + x,
    address(place) {
      const { x, y, level } = spot(place);
      return `${x} ${y}${level ? ' Below' : ''}`;
    },
  };
}

/** For each place in an object's ground, that object. The ground is round, as sight is, and never changes. */
function readAuras(atlas, sites) {
  const auras = new Map();
  // Where two overlap, the smaller counts.
  const widestFirst = sites.filter(({ object }) => object?.ground).sort((first, second) => second.object.ground[0] - first.object.ground[0]);
  for (const { place, object } of widestFirst) {
    const [centre, [radius]] = [atlas.spot(place), object.ground];
    eachCell(atlas, centre.level, (x, y, near) => {
      if ((x - centre.x) ** 2 + (y - centre.y) ** 2 <= radius * (radius + 1)) auras.set(near, object);
    });
  }
  return auras;
}

function readDays(data, atlas) {
  const [{ days, daysInAWeek }, lifeOn] = [data, readLife(data, atlas)];
  const last = days.length - 1;
  const weekOf = (day) => Math.ceil(day / daysInAWeek);
  const firstDayOf = (week) => (week - 1) * daysInAWeek + 1;

  /** A day as `watcher` knows it, which is a player's number or 0 for the all-seeing. The lords' figures stay whole. */
  function state(day, watcher) {
    const [sites, explored] = [new Map(), new Uint8Array(atlas.ground.length).fill(watcher ? 0 : 1)];
    for (const past of days.slice(0, day + 1)) {
      for (const [place, site] of past.sites) {
        if (site) sites.set(place, { place, object: atlas.objects[site[0]], owner: site[1], guard: site[2], colour: site[3], shown: site[4] });
        else sites.delete(place);
      }
      const edges = past.fog[watcher - 1] ?? [];
      for (let at = 0; at < edges.length; at += 2) {
        for (let place = edges[at]; place < edges[at + 1]; place++) explored[place] ^= 1;
      }
    }
    const { lords, sentences, journeys, jumps, boats, battles } = days[day];
    const isOwn = (side) => !watcher || side === watcher;
    return {
      day,
      week: weekOf(day),
      lords,
      explored,
      ...lifeOn(day, watcher, explored),
      sites: [...sites.values()].filter(({ place }) => explored[place]),
      heroes: lords
        .flatMap(({ heroes }, index) => heroes.map((hero) => ({ ...hero, side: index + 1 })))
        .filter(({ side, seen }) => seen || isOwn(side)),
      journeys: journeys.filter(([side]) => isOwn(side)),
      jumps: jumps.filter(([side]) => isOwn(side)),
      boats: boats.filter((place) => explored[place]).map((place) => ({ place })),
      battles: battles.filter(({ lords: sides }) => sides.some(isOwn)),
      sentences: sentences.filter(([audience]) => !watcher || audience & watcher),
    };
  }

  return {
    last,
    state,
    worths: [0, 1].map((index) => days.map(({ lords }) => lords[index].army)),
    previousRound: (day) => firstDayOf(weekOf(day - 1)),
    nextRound: (day) => firstDayOf(weekOf(day) + 1),
  };
}
