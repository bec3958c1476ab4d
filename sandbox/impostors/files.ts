import { append } from '../stage/dom.ts';

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A reader gives a long folder in portions.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return files;
    for (const inner of entries) files.push(...(await filesIn(inner)));
  }
}

/**
 * Calls back with the files that are dropped on the page, also inside folders. Returns what opens the browser's
 * own chooser.
 */
export function onFiles(accept: string, take: (files: Promise<File[]>) => void): () => void {
  const input = append(document.body, 'input', { type: 'file', accept, multiple: true, hidden: true });
  input.addEventListener('change', () => {
    if (input.files?.length) take(Promise.resolve([...input.files]));
    // Or the same file, once mended, would be no change.
    input.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    const lists = items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile() as File];
    });
    if (lists.length > 0) take(Promise.all(lists).then((all) => all.flat()));
  });
  return () => input.click();
}

export function download(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
