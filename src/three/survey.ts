import {
  type ArrayCamera,
  type Camera,
  Frustum,
  type Group,
  type InstancedMesh,
  type Light,
  type LightShadow,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type Scene,
  type Sprite,
  Vector3,
} from 'three';

export type ShadowLight = Light & { shadow: LightShadow };

/** What billboards must know of the rest of the scene. */
export interface Survey {
  /** Also if they are switched off: that is night, and not a scene that never meant to light anything. */
  hasLights: boolean;
  shadowLights: ShadowLight[];
  /** The points by which three.js sorts the transparent objects that billboards fall among, the farthest first. */
  cuts: Vector3[];
}

const isSorted = (material: Material & { transmission?: number }): boolean =>
  material.visible && material.transparent && !material.transmission;

function sortPointOf(object: Mesh): Vector3 {
  if ((object as unknown as Sprite).isSprite) return new Vector3().setFromMatrixPosition(object.matrixWorld);
  const bounded = 'boundingSphere' in object ? (object as InstancedMesh) : object.geometry;
  if (!bounded.boundingSphere) bounded.computeBoundingSphere();
  return (bounded.boundingSphere?.center.clone() ?? new Vector3()).applyMatrix4(object.matrixWorld);
}

function groupOrderOf(object: Object3D): number {
  const { parent } = object;
  return !parent ? 0 : (parent as Group).isGroup ? parent.renderOrder : groupOrderOf(parent);
}

/** `ours` is the root of the stand-ins, and `blended` the one whose `renderOrder` counts. */
export function surveyScene(ours: Object3D, blended: Object3D, camera: Camera): Survey {
  let scene = ours;
  while (scene.parent) scene = scene.parent;
  const survey: Survey = { hasLights: !!(scene as Scene).environment, shadowLights: [], cuts: [] };
  const clipFromWorld = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(
    clipFromWorld,
    camera.coordinateSystem,
    camera.reversedDepth,
  );
  const groupOrder = groupOrderOf(blended);

  function isCut(object: Mesh): boolean {
    const { material } = object;
    if (!(Array.isArray(material) ? material.some(isSorted) : isSorted(material))) return false;
    if (object.renderOrder !== blended.renderOrder || groupOrderOf(object) !== groupOrder) return false;
    return (
      !object.frustumCulled || (camera as ArrayCamera).isArrayCamera || object.intersectsFrustum(frustum)
    );
  }

  function visit(object: Object3D, parentShows: boolean): void {
    const shows = parentShows && object.visible;
    if (object === ours || object === blended || (!shows && survey.hasLights)) return;
    const isDrawn = shows && object.layers.test(camera.layers);
    if ((object as Light).isLight) {
      survey.hasLights = true;
      if (isDrawn && object.castShadow && 'shadow' in object) survey.shadowLights.push(object as ShadowLight);
    } else if (isDrawn && (object as Mesh).material && isCut(object as Mesh)) {
      survey.cuts.push(sortPointOf(object as Mesh));
    }
    for (const child of object.children) visit(child, shows);
  }
  visit(scene, true);

  const back = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2);
  survey.cuts.sort((a, b) => a.dot(back) - b.dot(back));
  return survey;
}

/** A point that three.js sorts between the cuts on either side of a slice. */
export function pointOfSlice(cuts: Vector3[], slice: number, camera: Camera): Vector3 {
  const [behind, before] = [cuts[slice - 1], cuts[slice]];
  if (behind && before) return behind.clone().lerp(before, 0.5);
  const back = new Vector3().setFromMatrixColumn(camera.matrixWorld, 2);
  return back.multiplyScalar(behind ? 1 : -1).add(behind ?? before ?? new Vector3());
}
