import type { World } from 'bitecs';
import { type Camera, PerspectiveCamera, type PointLight, Vector3, type WebGLRenderer } from 'three';
import type { Prepared } from '../../systems/three/draw.ts';
import { getShadowViews, type LightCamera } from '../../systems/view/shadow-views.ts';
import type { View } from '../../systems/view/view.ts';
import { projectionOf } from './lenses.ts';
import type { ShadowLight } from './survey.ts';

/** The casters for one pass into a shadow map: a light's only one, a cascade, or a face of a point light's cube. */
export interface ShadowPass {
  /** The one that three.js will draw it with. */
  camera: Camera;
  view: View;
  light: Omit<LightCamera, 'main'>;
  prepared?: Prepared;
}

// biome-ignore format: one vector per line
const CUBE_FACES = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** Where three.js is about to put its cameras. It turns a point light's one only as it comes to each face. */
function aimCameras(light: ShadowLight, seenBy: Camera): { used: Camera; aimed: Camera }[] {
  const { shadow } = light;
  const used = shadow.camera as PerspectiveCamera;
  if ((light as PointLight).isPointLight) {
    return CUBE_FACES.map((direction) => {
      const aimed = new PerspectiveCamera(used.fov, 1, used.near, (light as PointLight).distance || used.far);
      aimed.position.setFromMatrixPosition(light.matrixWorld);
      aimed.lookAt(new Vector3().fromArray(direction).add(aimed.position));
      aimed.updateMatrixWorld();
      return { used, aimed };
    });
  }
  if (!shadow.map) used.updateProjectionMatrix();
  // A sun's cascades follow the camera, which three.js's types leave out.
  (shadow as { updateMatrices(light: ShadowLight, seenBy: Camera): void }).updateMatrices(light, seenBy);
  return Array.from({ length: shadow.getViewportCount() }, (_, nth) => shadow.getCamera(nth)).map(
    (camera) => ({
      used: camera,
      aimed: camera,
    }),
  );
}

const isDue = ({ autoUpdate, needsUpdate }: { autoUpdate: boolean; needsUpdate: boolean }): boolean =>
  autoUpdate || needsUpdate;

/** The passes that three.js will make in this render. `viewOf` gives the nth its view. */
export function listShadowPasses(
  { shadowMap }: WebGLRenderer,
  lights: ShadowLight[],
  seenBy: Camera,
  viewOf: (nth: number) => View,
): ShadowPass[] {
  const passes: ShadowPass[] = [];
  for (const light of shadowMap.enabled && isDue(shadowMap) ? lights : []) {
    const { mapSize, camera } = light.shadow;
    // A shadow camera's own layers count once it has any but the first.
    const layers = camera.layers.mask & ~1 ? camera.layers.mask : seenBy.layers.mask;
    for (const { used, aimed } of isDue(light.shadow) ? aimCameras(light, seenBy) : []) {
      const lens = { worldFromEye: aimed.matrixWorld.toArray(), projection: projectionOf(aimed) };
      passes.push({
        camera: used,
        view: viewOf(passes.length),
        light: { ...lens, width: mapSize.x, height: mapSize.y, layers },
      });
    }
  }
  return passes;
}

/** Has the tick that `tick` runs fill the passes' views too. */
export function withShadowViews(world: World, passes: ShadowPass[], main: View, tick: () => void): void {
  const views = getShadowViews(world);
  for (const { view, light } of passes) views.set(view, () => ({ ...light, main }));
  try {
    tick();
  } finally {
    for (const { view } of passes) views.delete(view);
  }
}

export function findShadowPass(passes: ShadowPass[], camera: Camera): ShadowPass | undefined {
  const back = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2).normalize();
  return passes.find(
    (pass) => pass.camera === camera && back.dot(new Vector3().fromArray(pass.view.back)) > 0.9,
  );
}
