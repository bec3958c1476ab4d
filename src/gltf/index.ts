export { type GltfOptions, type GltfSource, loadGltf } from './load-gltf.ts';
