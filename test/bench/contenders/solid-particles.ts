import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { SolidParticleSystem } from '@babylonjs/core/Particles/solidParticleSystem.js';
import type { Enter } from '../race.ts';
import { createBabylonStage, writePositions } from './babylon-stage.ts';

/** Unlit and depth sorted, with every update that the scenes don't need switched off. */
export const solidParticles: Enter = async (canvas, scene) => {
  const { count, positions, sizes, moving } = scene;
  const { root, createTexture, aim, render } = createBabylonStage(canvas, scene);
  const system = new SolidParticleSystem('particles', root, { enableDepthSort: true });
  const plane = CreatePlane('plane', {}, root);
  system.addShape(plane, count);
  plane.dispose();

  const material = new StandardMaterial('unlit', root);
  material.diffuseTexture = Object.assign(createTexture(true), { hasAlpha: true });
  material.emissiveColor.set(1, 1, 1);
  material.disableLighting = material.useAlphaFromDiffuseTexture = true;
  material.backFaceCulling = false;
  const mesh = system.buildMesh();
  mesh.material = material;
  mesh.useVertexColors = false;
  mesh.freezeNormals();

  system.billboard = system.isAlwaysVisible = true;
  system.computeParticleColor = system.computeParticleTexture = system.computeParticleRotation = false;
  sizes.forEach((size, slot) => system.particles[slot].scaling.setAll(size));
  writePositions(system.particles, positions, count);
  await root.whenReadyAsync();

  return () => {
    writePositions(system.particles, positions, moving);
    aim();
    system.setParticles();
    render();
  };
};
