/** An error that already names its cause and fix. */
export class GltfError extends Error {}
