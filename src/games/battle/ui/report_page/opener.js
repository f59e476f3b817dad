// Opens a notable game in the viewer.
{
  const viewer = document.getElementById('viewer');
  const buttons = document.querySelectorAll('button[data-game]');
  for (const button of buttons) {
    button.addEventListener('click', () => {
      for (const other of buttons) other.setAttribute('aria-pressed', other === button);
      mountReplay(viewer, JSON.parse(document.getElementById(`game-${button.dataset.game}`).textContent));
      viewer.firstChild.focus({ preventScroll: true });
      viewer.scrollIntoView();
    });
  }
}
