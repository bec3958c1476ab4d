import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import type { Enter } from '../race.ts';
import { createSunnyStage } from './sunny-stage.ts';
import { createTexture } from './three-stage.ts';

/** Toward the camera, or in a shadow pass the light. */
const TURN_AND_SWAY = `
  vec3 look = normalize(vec3(1, 0, 1) * (cameraPosition - instanceMatrix[3].xyz));
  vec3 transformed = vec3(look.z * position.x, position.y, -look.x * position.x);
  transformed.x += 0.1 * (position.y + 0.5) * sin(time + instanceMatrix[3].x);`;

/** Lit, alpha-tested quads that cast shadows, unsorted and culled by the BVH. */
export const litInstancedMesh: Enter = (canvas, scene) => {
  const { count, positions, sizes, images } = scene;
  const { renderer, root, render, time } = createSunnyStage(canvas, scene);
  const look = { map: createTexture(images.kinds[0]), alphaTest: 0.5, side: THREE.DoubleSide };
  const [material, depthMaterial] = [new THREE.MeshLambertMaterial(look), new THREE.MeshDepthMaterial(look)];
  for (const turned of [material, depthMaterial]) {
    turned.onBeforeCompile = (shader) => {
      shader.uniforms.time = time;
      shader.vertexShader = `uniform float time;\n${shader.vertexShader.replace('#include <begin_vertex>', TURN_AND_SWAY)}`;
    };
  }
  const mesh = new InstancedMesh2(new THREE.PlaneGeometry(), material, { capacity: count, renderer });
  Object.assign(mesh, {
    frustumCulled: false,
    castShadow: true,
    receiveShadow: true,
    customDepthMaterial: depthMaterial,
  });
  mesh.addInstances(count, (tree, slot) => {
    tree.position.fromArray(positions, slot * 3);
    tree.scale.setScalar(sizes[slot]);
  });
  mesh.computeBVH({ getBBoxFromBSphere: true });
  root.add(mesh);
  return render;
};
