// What the map's colours and marks mean, for the terrains and objects that this map has.

const SAMPLE_PIXELS = 48;

function legendEntry(name, cells, paint) {
  const sample = el('canvas', { width: SAMPLE_PIXELS, height: SAMPLE_PIXELS, 'aria-hidden': true });
  const pen = sample.getContext('2d');
  pen.scale(SAMPLE_PIXELS / cells, SAMPLE_PIXELS / cells);
  paint(pen, { x: (cells - 1) / 2, y: (cells - 1) / 2 });
  return el('li', {}, sample, el('bdi', {}, name));
}

function createLegend(atlas, sites) {
  const [terrains, objects] = [new Set(atlas.ground), new Set(sites.map(({ object }) => object))];
  const terrainEntry = (terrain) => legendEntry(`${terrain.name}${terrain.cost ? '' : ' (no way)'}`, 1, (pen) =>
    paintGround(pen, { width: 1, height: 1, place: () => 0, ground: [terrain] }, 0));
  const objectEntry = (object) => legendEntry(object.name, 1.25, (pen, at) => paintSite(pen, at, { object, owner: 0 }));
  return el('details.legend.card', {},
    el('summary', {}, 'Legend'),
    el('ul', {},
      legendEntry('Castle', 1.6, (pen, at) => paintSite(pen, at, { owner: 1 })),
      legendEntry('Hero, by number', 1.5, (pen, at) => paintHero(pen, at, { side: 1, number: 1 })),
      legendEntry("The day's battle", 2, paintBattle),
      legendEntry('Guarded', 0.7, (pen, { x, y }) => stamp(pen, { x: x - 0.38, y: y + 0.3 }, 'guard', GUARD_FILL, WHITE, 0.05)),
      ...atlas.objects.filter((object) => objects.has(object)).map(objectEntry),
      ...atlas.terrains.filter((terrain) => terrains.has(terrain)).map(terrainEntry)));
}
