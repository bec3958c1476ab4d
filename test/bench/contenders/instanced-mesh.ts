import { createRadixSort, InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import type { Enter } from '../race.ts';
import { FACINGS, type Image, type Scene } from '../scenes/scene.ts';
import fragmentShader from './instanced-mesh.fragment.glsl?raw';
import vertexShader from './instanced-mesh.vertex.glsl?raw';
import { createTexture, createThreeStage } from './three-stage.ts';

export type Culling = 'linear' | 'bvh' | 'none';

/** Lets a billboard move this far before the BVH has to change. */
const BVH_MARGIN = 2;

function packAtlas(images: readonly Image[], cells: number) {
  const size = images[0].width;
  const width = cells * size;
  const data = new Uint8Array(width * width * 4);
  images.forEach((image, index) => {
    const corner = (Math.floor(index / cells) * width + (index % cells)) * size;
    for (let row = 0; row < size; row++) {
      data.set(image.data.subarray(row * size * 4, (row + 1) * size * 4), (corner + row * width) * 4);
    }
  });
  return { width, height: width, data };
}

function createMaterial({ images, facings, blends }: Scene) {
  const cutout = blends.kinds[0] === 'Cutout';
  const cells = Math.ceil(Math.sqrt(images.kinds.length));
  return new THREE.ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: { atlas: { value: createTexture(packAtlas(images.kinds, cells)) } },
    defines: {
      ...Object.fromEntries(FACINGS.map((name, index) => [name, index])),
      FACING: facings.kinds.length === 1 ? facings.kinds[0] : 'int(instance[1].w)',
      CELLS: cells.toFixed(1),
      CUTOUT: cutout,
    },
    transparent: !cutout,
    blending: blends.kinds[0] === 'Brighten' ? THREE.AdditiveBlending : THREE.NormalBlending,
    depthWrite: cutout,
    side: THREE.DoubleSide,
    forceSinglePass: true,
  });
}

/** Turned in the vertex shader, radix sorted, and written straight into the matrix texture. It has one blend mode. */
export const instancedMesh =
  (culling: Culling): Enter =>
  (canvas, scene) => {
    const { count, positions, sizes, rolls, images, facings, moving } = scene;
    const { renderer, root, render } = createThreeStage(canvas, scene);
    const material = createMaterial(scene);
    const mesh = new InstancedMesh2(new THREE.PlaneGeometry(), material, { capacity: count, renderer });
    mesh.frustumCulled = false;
    mesh.perObjectFrustumCulled = culling !== 'none';
    mesh.sortObjects = material.transparent && material.blending === THREE.NormalBlending;
    mesh.customSort = createRadixSort(mesh);
    root.add(mesh);

    const texture = mesh.matricesTexture;
    const matrices = texture.image.data as Float32Array;
    const facingNumbers = facings.kinds.map((name) => FACINGS.indexOf(name));
    texture.partialUpdate = moving < count;
    // Scattered changes would otherwise take an upload for nearly every row.
    texture.maxUpdateCalls = 256;

    function writePosition(slot: number) {
      matrices[slot * 16 + 12] = positions[slot * 3];
      matrices[slot * 16 + 13] = positions[slot * 3 + 1];
      matrices[slot * 16 + 14] = positions[slot * 3 + 2];
    }

    mesh.addInstances(count);
    for (let slot = 0; slot < count; slot++) {
      const roll = rolls?.[slot] ?? 0;
      matrices[slot * 16] = matrices[slot * 16 + 5] = Math.cos(roll) * sizes[slot];
      matrices[slot * 16 + 1] = Math.sin(roll) * sizes[slot];
      matrices[slot * 16 + 4] = -matrices[slot * 16 + 1];
      matrices[slot * 16 + 10] = 0;
      matrices[slot * 16 + 3] = images.of[slot];
      matrices[slot * 16 + 7] = facingNumbers[facings.of[slot]];
      writePosition(slot);
    }
    if (culling === 'bvh') mesh.computeBVH({ getBBoxFromBSphere: true, margin: moving > 0 ? BVH_MARGIN : 0 });
    const { bvh } = mesh;

    return () => {
      for (let slot = 0; slot < moving; slot++) writePosition(slot);
      if (bvh) for (let slot = 0; slot < moving; slot++) bvh.move(slot);
      if (moving === count) texture.enqueueUpdate(0);
      else for (let slot = 0; slot < moving; slot++) texture.enqueueUpdate(slot);
      // Handing a dead instance's slot to its successor is cheaper than removeInstances and addInstances.
      for (const slot of scene.replaced) {
        writePosition(slot);
        texture.enqueueUpdate(slot);
        bvh?.move(slot);
      }
      render();
    };
  };
