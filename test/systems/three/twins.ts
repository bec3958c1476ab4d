import { addImage, addMaterial, Blend, Facing, type MaterialOptions } from 'bitecs-billboards';
import * as THREE from 'three';
import { expect } from 'vitest';
import { createGame, fromSRGB } from '../../src/three/three-game.ts';

export const SIDE = 32;
const TINT = [0.9, 0.7, 0.8];
/** Rows, from the top. The third is clear. */
const STRIPES = [250, 240, 230, 255, 60, 140, 220, 255, 0, 0, 0, 0, 200, 120, 70, 255];

interface TwinOptions extends MaterialOptions {
  blend?: Blend;
  opacity?: number;
  renderer?: THREE.WebGLRendererParameters;
}

/** A billboard on the left, and on the right a Mesh with the same quad, image and material. */
export function createTwins({ blend = Blend.Cutout, opacity = 1, renderer, ...material }: TwinOptions = {}) {
  const game = createGame(renderer, SIDE);
  const billboards = game.join();
  const data = Uint8Array.from(STRIPES);
  const frame = addImage(game.world, { width: 1, height: 4, data }, { filter: 'nearest' });
  const eid = game.spawn([-2, 0, -4], {
    frame,
    size: [3, 4],
    color: TINT,
    opacity,
    blend,
    facing: Facing.None,
  });
  if (Object.keys(material).length > 0) addMaterial(game.world, eid, material);

  const map = Object.assign(new THREE.DataTexture(data, 1, 4), { flipY: true, needsUpdate: true });
  map.colorSpace = THREE.SRGBColorSpace;
  const isSolid = blend === Blend.Cutout;
  const alike = { map, color: fromSRGB(TINT), opacity, transparent: !isSolid, alphaTest: isSolid ? 0.5 : 0 };
  const mesh = new THREE.Mesh(
    new THREE.PlaneGeometry(3, 4),
    material.lit
      ? new THREE.MeshLambertMaterial({
          ...alike,
          emissive: fromSRGB(Array.from(material.emissive ?? [0, 0, 0])),
        })
      : new THREE.MeshBasicMaterial({ ...alike, toneMapped: false }),
  );
  Object.assign(mesh, { castShadow: !!material.castShadow, receiveShadow: !!material.receiveShadow });
  Object.assign(mesh.material, { side: THREE.DoubleSide, fog: material.fog ?? true });
  mesh.position.set(2, 0, -4);
  game.scene.add(mesh);
  return { ...game, billboards, eid, mesh };
}

/** The picture's halves mirror each other, and show more than one colour. Returns it as text, to tell pictures apart. */
export function expectAlike(bytes: Uint8Array, mostUnlike = 0) {
  const unlike: string[] = [];
  const colors = new Set<string>();
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE / 2; x++) {
      const [ours, theirs] = [x, SIDE - 1 - x].map((column) =>
        bytes.subarray((y * SIDE + column) * 4).slice(0, 3),
      );
      if (ours.some((byte, at) => Math.abs(byte - theirs[at]) > 3))
        unlike.push(`${x} ${y}: ${ours.join()} for ${theirs.join()}`);
      colors.add(theirs.join());
    }
  }
  expect(unlike.slice(mostUnlike, mostUnlike + 4)).toEqual([]);
  expect(colors.size).toBeGreaterThan(1);
  return bytes.join();
}

export function placed<Placed extends THREE.Object3D>(object: Placed, position: number[]) {
  object.position.fromArray(position);
  return object;
}
