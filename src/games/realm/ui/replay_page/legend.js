// What the map's colours and marks mean, for the terrains and objects that this map has.

const SAMPLE_PIXELS = 48;

function legendEntry(name, cells, paint) {
  const sample = el('canvas', { width: SAMPLE_PIXELS, height: SAMPLE_PIXELS, 'aria-hidden': true });
  const pen = sample.getContext('2d');
  pen.scale(SAMPLE_PIXELS / cells, SAMPLE_PIXELS / cells);
  paint(pen, { x: (cells - 1) / 2, y: (cells - 1) / 2 });
  return el('li', {}, sample, el('span', {}, ...[name].flat()));
}

/** One entry for each mark, with all the kinds that bear it. */
function objectEntries(objects) {
  const named = (object, index) => [index ? ', ' : '', el('bdi', { title: object.does || object.ground[1] }, object.name)];
  const symbols = [...new Set(objects.map(({ symbol }) => symbol))].sort((first, second) => first.localeCompare(second, 'en'));
  return symbols.map((symbol) => {
    const kinds = objects.filter((object) => object.symbol === symbol);
    const entry = legendEntry(kinds.flatMap(named), 1.25, (pen, at) => paintSite(pen, at, { object: kinds[0], owner: 0 }));
    entry.classList.toggle('wide', kinds.length > 3);
    return entry;
  });
}

function createLegend(atlas, sites, isLiving) {
  const [terrains, present] = [new Set(atlas.ground), new Set(sites.map(({ object }) => object))];
  const shaped = (shape) => objectEntries(atlas.objects.filter((object) => present.has(object) && shapeOf(object) === shape));
  const oneCell = { width: 1, height: 1, place: () => 0, objects: atlas.objects };
  const way = ({ cost, sailed }) => (cost ? '' : sailed ? ' (by boat)' : ' (no way)');
  const terrainEntry = (terrain) => legendEntry(`${terrain.name}${way(terrain)}`, 1, (pen) => paintGround(pen, { ...oneCell, ground: [terrain] }, 0));
  const auraEntry = (object) => legendEntry(object.name, 1, (pen) => paintAuras(pen, { ...oneCell, auras: new Map([[0, object]]) }, 0));
  const sections = {
    Marks: [
      legendEntry('Castle', 1.6, (pen, at) => paintSite(pen, at, { owner: 1 })),
      legendEntry('Hero, by number', 1.5, (pen, at) => paintHero(pen, at, { side: 1, number: 1 })),
      legendEntry('Hero afloat', 1.9, (pen, at) => paintHero(pen, at, { side: 1, number: 1, afloat: true })),
      legendEntry('Empty boat', 1.1, paintBoat),
      legendEntry('Either end of a jump', 1.6, (pen, at) => paintJump(pen, 1, [at])),
      legendEntry("The day's battle", 2, paintBattle),
      legendEntry('Guarded', 0.7, (pen, { x, y }) => stamp(pen, { x: x - 0.38, y: y + 0.3 }, 'guard', GUARD_FILL, WHITE, 0.05)),
    ],
    'The living map': isLiving ? lifeLegend(legendEntry) : [],
    Mines: shaped('mine'),
    'Gone after a visit': shaped('find'),
    Places: shaped('place'),
    Land: [...atlas.terrains.filter((terrain) => terrains.has(terrain)).map(terrainEntry), ...[...new Set(atlas.auras.values())].map(auraEntry)],
  };
  const filled = Object.entries(sections).filter(([, entries]) => entries.length);
  return el('details.legend.card', {},
    el('summary', {}, 'Legend'),
    ...filled.flatMap(([title, entries]) => [el('h3', {}, title), el('ul', {}, ...entries)]));
}
