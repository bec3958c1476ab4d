import type { World } from 'bitecs';
import { joinThree } from 'bitecs-billboards/three';
import { type Camera, type Scene, Vector2, type WebGLRenderer } from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

/** Call the result's `render` in place of the renderer's. */
export function compose(world: World, renderer: WebGLRenderer, scene: Scene, camera: Camera): EffectComposer {
  joinThree(world, { renderer, scene, softParticles: true });
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new UnrealBloomPass(renderer.getSize(new Vector2()), 0.5, 0.4, 1));
  composer.addPass(new OutputPass());
  return composer;
}
