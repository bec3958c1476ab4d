import { blamed, fileLabel } from './blame.ts';
import { decodeText } from './decode-text.ts';
import { refuseWebPage } from './web-page.ts';

export interface Download {
  /** After any redirects. */
  url: string;
  blob: Blob;
}

export interface DownloadOptions {
  signal?: AbortSignal;
  /** Gets the bytes so far and, where the server tells, all of them, or else 0. Throwing ends the download. */
  onBytes?: (received: number, expected: number) => void;
}

async function fetchFile(url: string | URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new TypeError('It could not be fetched. Check the address, the connection and CORS.', { cause });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}. Check the path.`);
  return response;
}

async function readBody(response: Response, onBytes: DownloadOptions['onBytes']): Promise<Blob> {
  const expected = Number(response.headers.get('content-length'));
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  for (let received = 0; ;) {
    onBytes?.(received, expected);
    const chunk = await reader?.read().catch((cause: unknown) => {
      throw new Error('The connection broke before all of it had arrived. Try again.', { cause });
    });
    if (!chunk?.value) return new Blob(chunks, { type: response.headers.get('content-type') ?? '' });
    chunks.push(chunk.value);
    received += chunk.value.length;
  }
}

/** Fetches a whole file. The error names it, and tells a bad address, a broken connection and a web page apart. */
export async function download(
  url: string | URL,
  { signal, onBytes }: DownloadOptions = {},
): Promise<Download> {
  try {
    const response = await fetchFile(url, signal);
    const blob = await readBody(response, onBytes);
    refuseWebPage(decodeText(await blob.slice(0, 1024).arrayBuffer()));
    return { url: response.url || String(url), blob };
  } catch (cause) {
    throw blamed(fileLabel(url), cause);
  }
}
