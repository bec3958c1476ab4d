import { addEntity } from 'bitecs';
import { type CameraOptions, setCamera } from 'bitecs-billboards';
import {
  addImpostor,
  addSpecies,
  type Bake,
  getImpostorStatistics,
  type ImpostorOptions,
  type SpeciesOptions,
} from 'bitecs-billboards/impostors';
import { box } from '../impostor-quality/shapes.ts';
import { createScene } from './world.ts';

/** Its bounding ball has a radius of √3. */
export const CUBE = { meshes: [box([-1, -1, -1], [1, 1, 1])] };

/** A bake with nothing in it, for tests that draw nothing. */
export const blankBake = (size = 64): Bake => ({
  grid: 3,
  size,
  sphere: false,
  bounds: {
    min: [-1, 0, -1],
    max: [1, 2, 1],
    centre: [0, 1, 0],
    radius: 1,
    girth: 1,
    halfHeight: 1,
    foot: 0,
  },
  windows: Array.from({ length: 9 }, () => [-1, -1, 2, 2]).flat(),
  color: new Uint8Array(size * size * 4),
  surface: new Uint8Array(size * size * 4),
});

/** A world for impostors, with no GL. One unit covers 500 px at a distance of 1. */
export function createOrchard(capacity?: number) {
  const scene = createScene(
    { viewport: { width: 1000, height: 1000 }, fovY: Math.PI / 2, far: 5000 },
    capacity,
  );
  const { world } = scene;
  let keys = 0;
  const species = (options: SpeciesOptions = { model: CUBE, meshPixels: Infinity }) =>
    addSpecies(world, { key: `species ${keys++}`, ...options });

  function plant(options: ImpostorOptions) {
    const eid = addEntity(world);
    addImpostor(world, eid, options);
    return eid;
  }

  /** Moves the camera, ticks, and returns the statistics. */
  function step(camera: CameraOptions = {}) {
    setCamera(world, scene.camera, camera);
    return getImpostorStatistics(scene.tick(), { camera: scene.camera });
  }

  return { ...scene, species, plant, step };
}
