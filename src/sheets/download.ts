import { blamed, fileLabel } from '../files/blame.ts';
import { fetchFile } from '../files/fetch-file.ts';
import { checkLimit, MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from './limits.ts';

interface Download {
  /** After any redirects. */
  url: string;
  blob: Blob;
}

/** Stops at the first byte past `limit`. `report` gets the share that has arrived, where the server tells. */
export async function download(
  url: string | URL,
  limit: number,
  signal: AbortSignal,
  report?: (share: number) => void,
): Promise<Download> {
  try {
    const response = await fetchFile(url, signal);
    const type = response.headers.get('content-type') ?? '';
    const expected = Number(response.headers.get('content-length'));
    checkLimit(expected, limit, 'bytes');
    const chunks: BlobPart[] = [];
    const reader = response.body?.getReader();
    let received = 0;
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      received += chunk.value.length;
      checkLimit(received, limit, 'bytes or more');
      chunks.push(chunk.value);
      if (expected) report?.(Math.min(received / expected, 1));
    }
    report?.(1);
    return { url: response.url || String(url), blob: new Blob(chunks, { type }) };
  } catch (cause) {
    throw blamed(fileLabel(url), cause);
  }
}

export async function downloadImage(
  url: string | URL,
  signal: AbortSignal,
  report: (share: number) => void,
): Promise<ImageBitmap> {
  const { blob } = await download(url, MAX_IMAGE_BYTES, signal, report);
  let bitmap: ImageBitmap | undefined;
  try {
    // Premultiplying before a colour profile is applied would lose precision.
    bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'none' }).catch((cause: unknown) => {
      const what = `${blob.size} bytes of ${blob.type || 'an unknown type'}`;
      throw new TypeError(`The browser can't decode it as an image (${what}). Check the path and the file.`, {
        cause,
      });
    });
    checkLimit(bitmap.width * bitmap.height, MAX_IMAGE_PIXELS, 'pixels');
    return bitmap;
  } catch (cause) {
    bitmap?.close();
    throw blamed(fileLabel(url), cause);
  }
}
