import GUI from 'lil-gui';

const SCENES = {
  Forest: './',
  'Blend modes': 'blend-modes.html',
  Campfire: 'campfire.html',
  Crowd: 'crowd.html',
  Impostors: 'impostors.html',
  Game: 'game.html',
  Examples: 'examples/',
};

/** What lies over the canvas. */
export interface Page {
  gui: GUI;
  /** Shows a figure in the readout. */
  report: (name: string, value: string | number) => void;
  /** Without a label, hides the bar. */
  showProgress: (label?: string, fraction?: number) => void;
  /** Without a text, hides the message. */
  showMessage: (text?: string) => void;
}

export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function createPage(): Page {
  const { body } = document;
  const nav = append(body, 'nav', { className: 'card' });
  append(nav, 'strong', { textContent: 'bitecs-billboards' });
  for (const [name, href] of Object.entries(SCENES)) {
    append(nav, 'a', {
      href,
      textContent: name,
      ariaCurrent: document.title.startsWith(name) ? 'page' : null,
    });
  }

  const readout = append(body, 'dl', { id: 'readout', className: 'card' });
  const figures = new Map<string, HTMLElement>();
  function report(name: string, value: string | number): void {
    let figure = figures.get(name);
    if (!figure) {
      const pair = append(readout, 'div');
      append(pair, 'dt', { textContent: name });
      figures.set(name, (figure = append(pair, 'dd')));
    }
    const text = value.toLocaleString('en');
    if (figure.textContent !== text) figure.textContent = text;
  }

  const progress = append(body, 'label', { id: 'progress', className: 'card', hidden: true });
  const task = append(progress, 'span');
  const bar = append(progress, 'progress');
  function showProgress(label = '', fraction = 0): void {
    progress.hidden = !label;
    task.textContent = label;
    bar.value = fraction;
  }

  const message = append(body, 'p', { id: 'message', className: 'card', role: 'alert', hidden: true });
  function showMessage(text = ''): void {
    message.hidden = !text;
    message.textContent = text;
  }
  message.addEventListener('click', () => showMessage());
  addEventListener('error', (event) => showMessage(event.message));

  const gui = new GUI();
  gui.open(innerWidth > 600);
  return { gui, report, showProgress, showMessage };
}
