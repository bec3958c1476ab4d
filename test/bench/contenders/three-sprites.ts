import * as THREE from 'three';
import type { Enter } from '../race.ts';
import type { BlendName } from '../scenes/scene.ts';
import { createTexture, createThreeStage } from './three-stage.ts';

const blended = (blendSrc: THREE.BlendingSrcFactor, blendDst: THREE.BlendingDstFactor) => ({
  blending: THREE.CustomBlending,
  depthWrite: false,
  blendSrc,
  blendDst,
  blendSrcAlpha: THREE.ZeroFactor,
  blendDstAlpha: THREE.OneFactor,
});

const MATERIALS: Record<BlendName, THREE.SpriteMaterialParameters> = {
  Opaque: { transparent: false },
  Background: { visible: false },
  Add: blended(THREE.OneFactor, THREE.OneFactor),
  Alpha: { depthWrite: false },
  Brighten: blended(THREE.SrcAlphaFactor, THREE.OneFactor),
  Modulate: blended(THREE.ZeroFactor, THREE.SrcColorFactor),
  Darken: blended(THREE.ZeroFactor, THREE.SrcAlphaFactor),
  Invert: blended(THREE.OneMinusDstColorFactor, THREE.ZeroFactor),
  Cutout: { transparent: false, alphaTest: 0.5 },
  Multiply: { ...blended(THREE.DstColorFactor, THREE.OneMinusSrcAlphaFactor), premultipliedAlpha: true },
  Screen: { ...blended(THREE.OneMinusDstColorFactor, THREE.OneFactor), premultipliedAlpha: true },
};

/** Sprites that share materials, with positions written straight into their world matrices. They have one facing. */
export const threeSprites: Enter = (canvas, scene) => {
  const { positions, sizes, blends, moving } = scene;
  const { root, render } = createThreeStage(canvas, scene);
  const map = createTexture(scene.images.kinds[0]);
  const materials = blends.kinds.map(
    (blend) => new THREE.SpriteMaterial({ map, fog: false, ...MATERIALS[blend] }),
  );
  const matrices = Array.from(sizes, (size, slot) => {
    const sprite = new THREE.Sprite(materials[blends.of[slot]]);
    sprite.position.fromArray(positions, slot * 3);
    sprite.scale.setScalar(size);
    sprite.updateMatrixWorld();
    root.add(sprite);
    return sprite.matrixWorld.elements;
  });

  return () => {
    for (let slot = 0; slot < moving; slot++) {
      const matrix = matrices[slot];
      matrix[12] = positions[slot * 3];
      matrix[13] = positions[slot * 3 + 1];
      matrix[14] = positions[slot * 3 + 2];
    }
    render();
  };
};
