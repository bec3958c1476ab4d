import type { EntityId, World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { DRAWN } from '../../components/roster.ts';
import { checkEntity } from '../../components/world-state.ts';
import { focusOn } from './focus.ts';
import { TURN } from './matrices.ts';
import { adjustAndShape, getScene } from './place.ts';
import { CENTRE, clearQuads, RIGHT, UP } from './quads.ts';
import { type CameraChoice, getView } from './view.ts';
import { visitQuads } from './visit-quads.ts';

export interface ViewStatistics {
  /** Static billboards count by whole clusters, so a few just outside the view are among these. */
  visible: number;
  /** Outside the view, its layers or their own range. */
  culled: number;
  /** Hidden for a bad number. */
  skipped: number;
}

export function getStatistics(world: World, { camera }: CameraChoice = {}): ViewStatistics {
  const { visible, culled, skipped } = getView(world, camera);
  return { visible, culled, skipped };
}

/** The ids that the last tick kept, in no particular order. */
export function getVisible(world: World, { camera }: CameraChoice = {}): EntityId[] {
  const ids: EntityId[] = [];
  visitQuads(world, getView(world, camera), (quads) => {
    for (let index = 0; index < quads.count; index++) ids.push(quads.ids[index]);
  });
  return ids;
}

/**
 * Fills `out` with the mat4 that takes the unit quad (−0.5 to 0.5) to the world, as the last tick's camera
 * sees the entity, in view or not. Its columns are right × width, up × height, look, and the quad's centre.
 */
export function getBillboardMatrix<Matrix extends { [index: number]: number }>(
  out: Matrix,
  world: World,
  eid: EntityId,
  { camera }: CameraChoice = {},
): Matrix {
  checkEntity(world, eid);
  const scene = getScene(world);
  if ((scene.traits[eid] & DRAWN) !== DRAWN)
    throw new RangeError(`Entity ${eid} is not a billboard. Call addBillboard first.`);
  const view = getView(world, camera);
  const { chunk } = scene;
  const { records } = chunk;
  chunk.ids[chunk.count++] = eid;
  focusOn(scene.focus, view);
  scene.writeMatrices(TURN);
  // Before shaping, since a size of 0 or a mirroring scale would hide which way the quad looks.
  const look = vec3.cross([], records.subarray(RIGHT), records.subarray(UP));
  adjustAndShape(scene, view);
  clearQuads(chunk);
  for (let row = 0; row < 3; row++) {
    out[row] = records[RIGHT + row];
    out[4 + row] = records[UP + row];
    out[8 + row] = look[row];
    out[12 + row] = records[CENTRE + row] + view.eye[row];
  }
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
  return out;
}
