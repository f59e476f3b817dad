// A day's sentences, below a button for each of its battles.

function createStory(battleButton) {
  const [title, list] = [el('h2'), el('div.event-list', { tabindex: 0, role: 'group', 'aria-label': "The day's events" })];

  function show(day, { battles, sentences }) {
    // What both lords learn of belongs to neither.
    const rows = sentences.map(([audience, text]) => el('p.sentence', {}, audience < 3 ? token(audience) : el('span.token'), el('span', {}, text)));
    title.textContent = day ? `Day ${day}` : 'Set-up';
    list.replaceChildren(...battles.map((battle) => battleButton(battle, day)), ...rows);
    if (!list.firstChild) list.append(el('p.sentence', {}, 'Nothing happens.'));
    list.scrollTop = 0;
  }

  return { node: el('section.story.events.card', {}, title, list), show };
}
