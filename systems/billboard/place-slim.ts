import { Facing } from '../../components/billboard.ts';
import type { Stores } from '../../components/stores.ts';
import { SOLID } from '../view/batch-key.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import { HEIGHT, ROTATION, SLIM, WIDTH } from '../view/slim-quads.ts';
import { type ActiveView, fixedNumbers } from './active-view.ts';
import { createBlendStates } from './appearance.ts';
import { CHUNK, type Chunk, deferQuad } from './chunk.ts';
import { CELLS, COLUMNS, ROWS, type RotationGrid } from './rotation-grid.ts';

/**
 * Writes the size, rotation, centre and sort key of the chunk's billboards that are in view, unrolled and small enough
 * to take their cell's rotation. It keeps only those in the chunk, and defers the others.
 */
export type PlaceSlim = () => void;

/** Turning about an axis doesn't move a corner along it, so there a quad's squared height counts only this much. */
const ALONG_AXIS = 0.1;

/** A bad number fails one of the tests. */
// biome-ignore format: one vector per line
export function createPlaceSlim({ Transform, Billboard, BlendMode }: Stores, chunk: Chunk, activeView: ActiveView, grid: RotationGrid): PlaceSlim {
  const { x, y, z, scaleX, scaleY } = Transform;
  const { width, height, pivotX, pivotY, roll, facing, layers } = Billboard;
  const { mode, sortBias } = BlendMode;
  const { eye, clip, back } = activeView;
  const { starts, cellMasks, limits } = grid;
  const { ids, records, sortKeys } = chunk;
  const blendStates = createBlendStates();
  const heightShares = fixedNumbers(8).fill(1).fill(ALONG_AXIS, Facing.AxisX);

  /** By quad: its cell, and its clip-space w, or 0 if its position is out of view. */
  const cells = new Int32Array(CHUNK), depths = fixedNumbers(CHUNK);

  /** Returns a bit for each facing that it met. */
  function findCells(): number {
    let facings = 0;
    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const eid = ids[index];
      const atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
      const w = clip[3] * atX + clip[7] * atY + clip[11] * atZ + clip[15];
      const clipX = clip[0] * atX + clip[4] * atY + clip[8] * atZ + clip[12], clipY = clip[1] * atX + clip[5] * atY + clip[9] * atZ + clip[13];
      depths[index] = Math.abs(clipX) < w && Math.abs(clipY) < w && Math.abs(clip[2] * atX + clip[6] * atY + clip[10] * atZ + clip[14]) < w ? w : 0;
      const inverse = 0.4999 / w;
      cells[index] = Math.imul(((clipY * inverse + 0.5) * ROWS) | 0, COLUMNS) + (((clipX * inverse + 0.5) * COLUMNS) | 0);
      facings |= 1 << facing[eid];
    }
    return facings;
  }

  return function placeSlim() {
    grid.fill(findCells());
    chunk.recordSize = SLIM;
    const { view } = activeView;
    const rotations = view.rotations.records;
    const cameraLayers = view.layers | 0, byDepth = view.sortByDepth ? 1 : 0;
    let kept = 0;

    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const eid = ids[index];
      if ((layers[eid] & cameraLayers) === 0) continue;
      const turning = facing[eid], start = starts[turning], w = depths[index];
      if (start < 0 || roll[eid] !== 0 || !(w > 0)) {
        deferQuad(chunk, eid);
        continue;
      }
      const cellMask = cellMasks[turning], cell = cells[index] & cellMask;
      let atX = x[eid] - eye[0], atY = y[eid] - eye[1], atZ = z[eid] - eye[2];
      const across = width[eid] * scaleX[eid], along = height[eid] * scaleY[eid];
      let wide = across, tall = along;
      const bias = sortBias[eid];
      const key = (byDepth ? -(atX * back[0] + atY * back[1] + atZ * back[2]) : Math.sqrt(atX * atX + atY * atY + atZ * atZ)) - bias;
      if (pivotX[eid] !== 0.5 || pivotY[eid] !== 0.5) {
        const toCentreX = across * (0.5 - pivotX[eid]), toCentreY = along * (0.5 - pivotY[eid]);
        const from = (start + cell) * RECORD;
        atX += rotations[from + RIGHT] * toCentreX + rotations[from + UP] * toCentreY;
        atY += rotations[from + RIGHT + 1] * toCentreX + rotations[from + UP + 1] * toCentreY;
        atZ += rotations[from + RIGHT + 2] * toCentreX + rotations[from + UP + 2] * toCentreY;
        wide = Math.abs(across) + 2 * Math.abs(toCentreX); tall = Math.abs(along) + 2 * Math.abs(toCentreY);
      }
      const limit = limits[((turning & 7) * CELLS + cell) | 0] * w;
      // Solid slim quads go unsorted, which only those that can't lie in one plane may.
      if (!(wide * wide + tall * tall * heightShares[turning & 7] < limit * limit) || ((bias !== 0 || cellMask === 0) && (blendStates[mode[eid]] === SOLID || !(Math.abs(key) < 1e30)))) {
        deferQuad(chunk, eid);
        continue;
      }

      const at = (kept & (CHUNK - 1)) * SLIM;
      records[at + WIDTH] = across; records[at + HEIGHT] = along; records[at + ROTATION] = (start + cell) | 0;
      records[at + CENTRE] = atX; records[at + CENTRE + 1] = atY; records[at + CENTRE + 2] = atZ;
      ids[kept] = eid;
      sortKeys[kept] = key;
      kept = (kept + 1) | 0;
    }
    chunk.count = kept;
  };
}
