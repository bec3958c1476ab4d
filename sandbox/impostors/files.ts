import { append } from '../stage/page.ts';

/** Calls back with the files that are dropped on the page. Returns what opens the browser's own chooser. */
export function onFiles(accept: string, take: (files: File[]) => void): () => void {
  const input = append(document.body, 'input', { type: 'file', accept, multiple: true, hidden: true });
  function give(list?: FileList | null): void {
    if (list?.length) take([...list]);
  }
  input.addEventListener('change', () => {
    give(input.files);
    // Or the same file, once mended, would be no change.
    input.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    give(event.dataTransfer?.files);
  });
  return () => input.click();
}

export function download(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
