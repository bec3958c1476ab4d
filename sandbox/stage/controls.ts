import GUI from 'lil-gui';
import { append } from './dom.ts';
import type { Page } from './page.ts';

export function createControls({ panel }: Page): GUI {
  const gui = new GUI({ container: panel });
  // Below the canvas, open controls would take its room.
  return gui.open(panel.offsetWidth < innerWidth);
}

/** Adds a line of explanation after a folder's last control. Returns what changes its text. */
export function addNote(folder: GUI): (text: string) => void {
  const note = append(folder.$children, 'p', { className: 'note' });
  return (text) => note.replaceChildren(text);
}
