/** `fetch`, failing for a bad status too. Callers add the file's name to the error. */
export async function fetchFile(url: string | URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new TypeError('It could not be fetched. Check the address, the connection and CORS.', { cause });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}. Check the path.`);
  return response;
}
