import { append } from './dom.ts';
import { probeDriver } from './driver.ts';
import { createFigures, type Report } from './readout.ts';

/** A new scene needs a line here, and an HTML file with a title that starts with this name, a canvas and a caption. */
const PAGES = {
  Forest: '',
  'Blend modes': 'blend-modes.html',
  Campfire: 'campfire.html',
  Crowd: 'crowd.html',
  Impostors: 'impostors.html',
  Game: 'game.html',
  'three.js': 'three-game.html',
  Examples: 'examples/',
};

/** How to do one thing with each kind of pointer. The visitor sees the one that fits. */
export interface Hint {
  mouse: string;
  touch: string;
}

/** The layout of every page: links, the canvas, a readout and a panel, each with room of its own. */
export interface Page {
  canvas: HTMLCanvasElement;
  /** Whether to spend on quality: where there is a GPU, or the address ends in `?fine`. */
  fine: boolean;
  /** Beside the canvas, or on a narrow screen below it. It starts with the caption, and scrolls. */
  panel: HTMLElement;
  /** Below the canvas. */
  readout: HTMLElement;
  /** For what the scene is about, such as a score. */
  report: Report;
  /** For what it costs, in small print. */
  reportCost: Report;
  /** Says how to move, below the caption. */
  showHint: (hint: Hint) => void;
  /** Without a label, hides the bar. */
  showProgress: (label?: string, fraction?: number) => void;
  /** Without a text, hides the message. */
  showMessage: (text?: string) => void;
  /** Puts the reason why nothing can be drawn in the canvas's place. The first reason stays. */
  stop: (reason: string) => void;
}

const NO_WEBGL2 =
  'The sandbox draws with WebGL2, which this browser lacks or has switched off. ' +
  'Turn on hardware acceleration in its settings, or try a current Chrome, Firefox or Safari.';

function addLinks(nav: HTMLElement): void {
  append(nav, 'strong', { textContent: 'bitecs-billboards' });
  for (const [name, path] of Object.entries(PAGES)) {
    const ariaCurrent = document.title.startsWith(name) ? 'page' : null;
    append(nav, 'a', { href: import.meta.env.BASE_URL + path, textContent: name, ariaCurrent });
  }
}

export function createPage(): Page {
  const { body } = document;
  addLinks(append(body, 'nav'));
  const view = append(body, 'main');
  const canvas = view.appendChild(document.querySelector('canvas') as HTMLCanvasElement);
  const readout = append(body, 'footer', { id: 'readout' });
  const aside = append(body, 'aside');
  const panel = append(aside, 'div', { id: 'panel' });
  panel.append(document.querySelector('#caption') as HTMLElement);

  const hint = append(panel, 'p', { id: 'hint' });
  function showHint(texts: Hint): void {
    hint.replaceChildren();
    for (const [className, textContent] of Object.entries(texts))
      append(hint, 'span', { className, textContent });
  }

  const progress = append(aside, 'label', { id: 'progress', hidden: true });
  const [task, bar] = [append(progress, 'span'), append(progress, 'progress')];
  function showProgress(label = '', fraction = 0): void {
    progress.hidden = !label;
    task.textContent = label;
    bar.value = fraction;
  }

  const message = append(aside, 'p', { id: 'message', role: 'alert', hidden: true });
  function showMessage(text = ''): void {
    message.hidden = !text;
    message.textContent = text;
  }
  message.addEventListener('click', () => showMessage());

  function stop(reason: string): void {
    if (canvas.hidden) return;
    canvas.hidden = true;
    const notice = append(view, 'div', { id: 'stopped', role: 'alert' });
    append(notice, 'p', { textContent: reason });
    append(notice, 'button', { textContent: 'Reload', onclick: () => location.reload() });
  }
  addEventListener('error', (event) =>
    stop(`This page has stopped. ${event.error?.message ?? event.message}`),
  );

  const driver = probeDriver();
  if (!driver) {
    stop(NO_WEBGL2);
    throw new Error(NO_WEBGL2);
  }
  return {
    canvas,
    fine: driver === 'gpu' || new URLSearchParams(location.search).has('fine'),
    panel,
    readout,
    report: createFigures(readout, 'figures'),
    reportCost: createFigures(readout, 'costs'),
    showHint,
    showProgress,
    showMessage,
    stop,
  };
}
