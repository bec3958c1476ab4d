/** The same error, led by the file or frame that it is about. */
export function blamed(culprit: string, cause: unknown): Error {
  const Kind = [RangeError, TypeError, SyntaxError].find((kind) => cause instanceof kind) ?? Error;
  return new Kind(`${culprit}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}

export function blame<Result>(culprit: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw blamed(culprit, cause);
  }
}

/** A data URL can be megabytes long. */
export const fileLabel = (url: string | URL): string => String(url).replace(/^(data:.{40}).+/s, '$1…');
