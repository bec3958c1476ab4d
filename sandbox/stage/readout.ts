import { append } from './dom.ts';

/** Shows a figure, or changes the one with this name. */
export type Report = (name: string, value: string | number) => void;

export function createFigures(readout: HTMLElement, className: string): Report {
  const list = append(readout, 'dl', { className });
  const figures = new Map<string, HTMLElement>();
  return (name, value) => {
    let figure = figures.get(name);
    if (!figure) {
      const pair = append(list, 'div');
      append(pair, 'dt', { textContent: name });
      figures.set(name, (figure = append(pair, 'dd')));
    }
    const text = value.toLocaleString('en');
    if (figure.textContent !== text) figure.textContent = text;
  };
}
