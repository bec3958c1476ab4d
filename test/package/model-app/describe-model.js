import { loadGltf } from 'bitecs-billboards/gltf';

export const describeModel = (source) =>
  loadGltf(source).then(
    ({ meshes }) => `${meshes[0].indices.length / 3} triangles`,
    (error) => error.message,
  );
