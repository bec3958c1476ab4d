import type { EntityId, World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { DRAWN } from '../../components/ecs/entity-flags.ts';
import { checkEntity } from '../../components/ecs/world-state.ts';
import { activateView } from '../../systems/billboard/active-view.ts';
import { clearChunk } from '../../systems/billboard/chunk.ts';
import { SHAPE, TURN } from '../../systems/billboard/matrices.ts';
import { adjustQuads } from '../../systems/billboard/place-quads.ts';
import { getTickContext } from '../../systems/billboard/tick-context.ts';
import { CENTRE, RIGHT, UP } from '../../systems/view/record.ts';
import { type CameraChoice, getView, type ViewStatistics } from '../../systems/view/view.ts';
import { visitQuads } from '../../systems/view/visit-quads.ts';

export function getStatistics(world: World, { camera }: CameraChoice = {}): ViewStatistics {
  const { visible, culled, skipped } = getView(world, camera);
  return { visible, culled, skipped };
}

/** The ids that the last tick kept, in no particular order. */
export function getVisible(world: World, { camera }: CameraChoice = {}): EntityId[] {
  const ids: EntityId[] = [];
  visitQuads(getView(world, camera), (quads) => {
    for (let index = 0; index < quads.count; index++) ids.push(quads.ids[index]);
  });
  return ids;
}

/**
 * Fills `out` with the mat4 that takes the unit quad (−0.5 to 0.5) to the world, as the last tick's camera
 * sees the entity as it is now, in view or not. Its columns are right × width, up × height, look, and the quad's centre.
 */
export function getBillboardMatrix<Matrix extends { [index: number]: number }>(
  out: Matrix,
  world: World,
  eid: EntityId,
  { camera }: CameraChoice = {},
): Matrix {
  checkEntity(world, eid);
  const context = getTickContext(world);
  if ((context.flags[eid] & DRAWN) !== DRAWN)
    throw new RangeError(`Entity ${eid} is not a billboard. Call addBillboard first.`);
  const view = getView(world, camera);
  const { chunk } = context;
  const { records } = chunk;
  clearChunk(chunk);
  chunk.ids[chunk.count++] = eid;
  activateView(context.activeView, view);
  context.writeMatrices(TURN);
  // Before shaping, since a size of 0 or a mirroring scale would hide which way the quad looks.
  const look = vec3.cross([], records.subarray(RIGHT), records.subarray(UP));
  adjustQuads(context, view);
  context.writeMatrices(SHAPE);
  clearChunk(chunk);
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
