// Unpacks a game's data. Step 0 is the opening state, and step n the state after command n.

const STEPS_PER_KEYFRAME = 256;

/** Gives each kind one or two letters, which no kind of another name has. */
function withInitials(kinds) {
  const [byName, taken] = [new Map(), new Set()];
  return kinds.map((kind) => {
    if (!byName.has(kind.name)) {
      const words = kind.name.match(/[\p{L}\p{N}]+/gu) ?? [kind.name];
      const [first, ...rest] = words.join('');
      const seconds = [...words.slice(1).map(([letter]) => letter), ...rest, '', ...'23456789'];
      const choices = seconds.map((second) => first.toUpperCase() + second);
      const initials = choices.find((choice) => !taken.has(choice)) ?? choices[0];
      byName.set(kind.name, initials);
      taken.add(initials);
    }
    return { ...kind, initials: byName.get(kind.name) };
  });
}

function readTimeline(data) {
  const { layout, steps } = data;
  const kinds = [null, ...withInitials(data.kinds)];
  const playerStart = (index) => layout.game.length + index * layout.player.length;
  const keyframes = [];
  // On a hex board the odd rows lie half a cell to the right.
  const place = (x, y) => ({ x: data.hex && y % 2 ? x + 0.5 : x, y });

  function applyStep(row, step) {
    const [changes] = steps[step];
    for (let at = 0; at < changes.length; at += 2) row[changes[at]] = changes[at + 1];
  }

  const track = (index) => ({ index, values: new Float64Array(steps.length) });
  const tracks = [
    track(layout.game.indexOf('round')),
    track(layout.game.indexOf('toMove')),
    ...[0, 1].map((player) => track(playerStart(player) + layout.player.indexOf('worth'))),
  ];
  for (let step = 0, row = []; step < steps.length; step++) {
    applyStep(row, step);
    if (step % STEPS_PER_KEYFRAME === 0) keyframes.push(row.slice());
    for (const { index, values } of tracks) values[step] = row[index] ?? 0;
  }
  const [rounds, toMove, ...worths] = tracks.map(({ values }) => values);
  const roundStarts = [0];
  rounds.forEach((round, step) => step > 0 && round !== rounds[step - 1] && roundStarts.push(step));

  function state(step) {
    const keyframe = Math.floor(step / STEPS_PER_KEYFRAME);
    const row = keyframes[keyframe].slice();
    for (let next = keyframe * STEPS_PER_KEYFRAME + 1; next <= step; next++) applyStep(row, next);
    const record = (fields, start) => Object.fromEntries(fields.map((name, at) => [name, row[start + at] ?? 0]));
    const players = [0, 1].map((index) => record(layout.player, playerStart(index)));
    const pieces = [];
    for (let start = playerStart(2); start < row.length; start += layout.piece.length) {
      const piece = record(layout.piece, start);
      const texts = { kind: kinds[piece.kind], figures: data.figures[piece.figures], marks: data.marks[piece.marks - 1] ?? [] };
      if (piece.kind) pieces.push({ ...piece, ...place(piece.x, piece.y), ...texts, id: pieces.length });
    }
    for (const player of players) player.race = kinds[player.race]?.name;
    return { ...record(layout.game, 0), players, pieces };
  }

  function sentences(step) {
    const [, code] = steps[step];
    const told = [];
    for (let at = 0; at < code.length; ) {
      told.push(data.phrases[code[at++]].reduce((text, stretch) => text + code[at++] + stretch));
    }
    return told;
  }

  function effects(step) {
    const [, , code] = steps[step];
    const cell = (number) => place(number % 16, Math.floor(number / 16));
    const list = [];
    for (let at = 0; at < code.length; at += 3) {
      const detail = code[at + 2];
      list.push({ name: data.effects[code[at]], at: cell(code[at + 1]), to: cell(detail), amount: detail });
    }
    return list;
  }

  const last = steps.length - 1;
  return {
    last,
    place,
    worths,
    roundStarts,
    state,
    sentences,
    effects,
    /** The side that gave a step's command, and the round in which it did; 0 for none. */
    actor: (step) => toMove[step - 1] ?? 0,
    roundPlayed: (step) => rounds[Math.max(0, step - 1)],
    previousRound: (step) => roundStarts.findLast((start) => start < step) ?? 0,
    nextRound: (step) => roundStarts.find((start) => start > step) ?? last,
  };
}
