import { type Download, download } from '../files/download.ts';
import { checkLimit } from './limits.ts';

/** Stops at the first byte past `limit`. `report` gets the share that has arrived, where the server tells. */
export async function downloadUpTo(
  url: string | URL,
  limit: number,
  signal: AbortSignal,
  report?: (share: number) => void,
): Promise<Download> {
  function onBytes(received: number, expected: number): void {
    checkLimit(expected, limit, 'bytes');
    checkLimit(received, limit, 'bytes or more');
    if (expected) report?.(Math.min(received / expected, 1));
  }
  const file = await download(url, { signal, onBytes });
  report?.(1);
  return file;
}
