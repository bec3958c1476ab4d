const isIndex = (name: string): boolean => /^(0|[1-9]\d*)$/.test(name);

/**
 * JavaScript moves keys that look like integers to the front of an object, but Aseprite's tags count frames in
 * file order. `text` is the JSON that `names` came from, and `isCounted` says that the order matters.
 */
export function namesInFileOrder(names: string[], text: string | undefined, isCounted: boolean): string[] {
  if (names.length < 2 || !isIndex(names[0])) return names;
  if (text !== undefined) {
    // A mark before its digits makes a key keep its place. In valid JSON, the pattern matches nothing else.
    const { frames } = JSON.parse(text.replace(/([{,]\s*")(?=\d+"\s*:)/g, '$1\\u0000'));
    return Object.keys(frames).map((name) => (name[0] === '\0' ? name.slice(1) : name));
  }
  const sorted = names.toSorted((a, b) => +a - +b);
  if (sorted.every((name, index) => +name === +sorted[0] + index)) return sorted;
  if (!isCounted) return names;
  throw new RangeError(
    `Parsing has moved the frame "${names[0]}" out of the order that the tags count in. ` +
      'Give the description as text, or export it as an array.',
  );
}
