/**
 * Ids for things that entities refer to, such as frames. An id is a hash of the thing's key or content, not a
 * count, so a saved world finds its things whatever the order of loading. The hash is part of the saved format.
 */

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashText(text: string): number {
  let hash = text.length + 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return mix(hash, 1) >>> 0;
}

export function hashWords(seed: number, words: Int32Array): number {
  let hash = seed;
  for (let index = 0; index < words.length; index++) hash = mix(hash + 1, words[index]);
  return mix(hash, 1) >>> 0;
}

/** `start` itself, unless it is 0 or taken. */
export function firstFreeId(start: number, isTaken: (id: number) => boolean): number {
  let id = start;
  while (id === 0 || isTaken(id)) id = (id + 0x9e3779b1) >>> 0;
  return id;
}
