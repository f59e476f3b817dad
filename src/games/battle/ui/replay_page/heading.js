// Who played, by which rules, and how it ended.

function heading({ players: [first, second], result, rules, seed, notice }) {
  return el('header', {},
    el('h1', {}, token(1, '1'), el('bdi', {}, first), el('small', {}, ' vs '), token(2, '2'), el('bdi', {}, second)),
    el('p.result', {}, result),
    el('p.origin', {}, rules && el('bdi', {}, `Rules ${rules}`), rules && ' · ', `seed ${seed}`),
    notice && el('p.notice', { role: 'note' }, notice));
}
