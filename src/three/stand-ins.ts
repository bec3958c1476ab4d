import type { ThreeCamera, ThreeMesh } from './three-types.ts';

export type Pass = 'solid' | 'blended';

/**
 * A material that puts GL's slow settings at their defaults, so that nobody has to ask what they were.
 * The numbers are three.js's CustomBlending, AddEquation, OneFactor, ZeroFactor and LessDepth.
 */
const AT_DEFAULTS = { blending: 5, blendEquation: 100, blendSrc: 201, blendDst: 200, depthFunc: 2 };

/** An empty mesh that holds a pass's place in three.js's order of drawing. */
export function createStandIn(
  Mesh: new () => ThreeMesh,
  pass: Pass,
  draw: (pass: Pass, camera: ThreeCamera) => void,
): ThreeMesh {
  const mesh = new Mesh();
  const material = Object.assign(mesh.material, AT_DEFAULTS, { transparent: pass === 'blended' });
  mesh.layers.enableAll();
  return Object.assign(mesh, {
    name: `${pass} billboards`,
    frustumCulled: false,
    renderOrder: +(pass === 'blended'),
    onAfterRender(
      _renderer: unknown,
      _scene: unknown,
      camera: ThreeCamera,
      _geometry: unknown,
      used: object,
    ) {
      // An override material means a pass of normals or depth, which colours would spoil.
      if (used === material) draw(pass, camera);
    },
  });
}

export function disposeStandIn(mesh: ThreeMesh): void {
  mesh.removeFromParent();
  mesh.geometry.dispose();
  (mesh.material as { dispose(): void }).dispose();
}
