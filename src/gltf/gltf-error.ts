/** An error that already names its cause and fix. */
export class GltfError extends Error {}

export const damaged = (how: string, cause?: unknown): GltfError =>
  new GltfError(`It is damaged: ${how}. Export it again.`, { cause });

export const USE_THREE = 'load it with three.js and call modelFromThree';
