const isIndex = (name: string): boolean => /^(0|[1-9]\d*)$/.test(name);

/** JavaScript moves keys that look like integers to the front of an object. `text` is the JSON that `names` came from. */
export function namesInFileOrder(names: string[], text: string | undefined): string[] {
  if (names.length < 2 || !isIndex(names[0])) return names;
  if (text !== undefined) {
    // A mark before its digits makes a key keep its place. In valid JSON, the pattern matches nothing else.
    const { frames } = JSON.parse(text.replace(/([{,]\s*")(?=\d+"\s*:)/g, '$1\\u0000'));
    return Object.keys(frames).map((name) => (name[0] === '\0' ? name.slice(1) : name));
  }
  const sorted = names.toSorted((a, b) => +a - +b);
  return sorted.every((name, index) => +name === +sorted[0] + index) ? sorted : names;
}
