// Paints the ground and the fog, in units of one cell.

const FOG = '#15171c';

/** A terrain that the rules give no colour gets a hue of its own, dark if it cannot be walked. */
function terrainFill({ colour, cost }, index) {
  return colour ? `rgb(${colour})` : `hsl(${(95 + 137 * index) % 360} 25% ${cost ? 62 : 32}%)`;
}

/** Calls `paint(x, y, place)` for each cell of a level. */
function eachCell(atlas, level, paint) {
  for (let y = 0; y < atlas.height; y++) {
    for (let x = 0; x < atlas.width; x++) paint(x, y, atlas.place(x, y, level));
  }
}

function write(pen, text, x, y, size, colour) {
  // Browsers round a font that is less than a pixel high, so it is set large and scaled down.
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, { font: '700 20px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle', fillStyle: colour });
  pen.fillText(text, 0, 1.5);
  pen.restore();
}

/** What cannot be walked bears its symbol and casts a shadow, so that it does not differ by colour alone. */
function paintGround(pen, atlas, level) {
  eachCell(atlas, level, (x, y, place) => {
    const { fill, cost, symbol } = atlas.ground[place];
    pen.fillStyle = fill;
    pen.fillRect(x, y, 1, 1);
    pen.fillStyle = `rgb(0 0 0 / ${(Math.imul(place * place + 1, 2654435761) >>> 29) * 0.007})`;
    pen.fillRect(x, y, 1, 1);
    if (!cost) return write(pen, symbol, x + 0.5, y + 0.5, 0.75, 'rgb(255 255 255 / 0.2)');
    pen.fillStyle = 'rgb(0 0 0 / 0.18)';
    if (y > 0 && !atlas.ground[place - atlas.width].cost) pen.fillRect(x, y, 1, 0.18);
    if (x > 0 && !atlas.ground[place - 1].cost) pen.fillRect(x, y, 0.12, 1);
  });
}

/** A special ground is tinted, and has a rim so that it does not differ by colour alone. */
function paintAuras(pen, atlas, level) {
  eachCell(atlas, level, (x, y, place) => {
    const object = atlas.auras.get(place);
    if (!object) return;
    const hue = (280 + 137 * atlas.objects.indexOf(object)) % 360;
    const ends = (across, down) => x + across < 0 || x + across >= atlas.width || y + down < 0 || y + down >= atlas.height
      || atlas.auras.get(place + across + down * atlas.width) !== object;
    pen.fillStyle = `hsl(${hue} 90% 65% / 0.35)`;
    pen.fillRect(x, y, 1, 1);
    pen.fillStyle = `hsl(${hue} 80% 30%)`;
    for (const way of [-1, 1]) {
      if (ends(way, 0)) pen.fillRect(way < 0 ? x : x + 0.92, y, 0.08, 1);
      if (ends(0, way)) pen.fillRect(x, way < 0 ? y : y + 0.92, 1, 0.08);
    }
  });
}

function paintFog(pen, atlas, level, explored) {
  pen.fillStyle = FOG;
  eachCell(atlas, level, (x, y, place) => explored[place] || pen.fillRect(x, y, 1, 1));
}
