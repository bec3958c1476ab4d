import { mat3, vec3 } from 'gl-matrix';
import { Facing } from '../../components/billboard.ts';
import { turnsTowardEye } from '../statics/buckets.ts';
import { turnAcross } from '../statics/sharing.ts';
import { CENTRE } from '../view/record.ts';
import type { View } from '../view/view.ts';
import type { ActiveView } from './active-view.ts';
import { CHUNK, type Chunk, flushChunk, recordAt } from './chunk.ts';
import { TURN, type WriteMatrices } from './matrices.ts';

/** The view is cut into this many cells each way. With these, quads up to a dozen pixels across can share. */
export const COLUMNS = 40;
export const ROWS = 24;
export const CELLS = COLUMNS * ROWS;

const NOT_YET = -1;
const UNSHARED = -2;

/** A quad's corners must stay within a tenth of its depth, and this is what that leaves of the half pixel. */
const MOST_SIZE = 0.05;
const MARGIN = 0.9;

/** How a billboard turns depends only on where on screen it is. So each cell has one rotation for each facing. */
export interface RotationGrid {
  /** By facing: where its cells' rotations start in the view's, or a negative number if it has none. */
  starts: Int32Array;
  /** By facing: a mask for cell numbers, which is 0 if one rotation serves all the cells. */
  cellMasks: Int32Array;
  /** By facing and cell: the largest size, per unit of clip-space w, whose corners move by under half a pixel. */
  limits: Float32Array;
  /** Takes a bit for each facing, and adds the rotations that the active view lacks. The chunk's ids stay as they are. */
  fill(facings: number): void;
}

const SHARED_FACINGS: number[] = [Facing.Point, Facing.View, Facing.AxisX, Facing.AxisY, Facing.AxisZ];

export function createRotationGrid(
  chunk: Chunk,
  activeView: ActiveView,
  writeMatrices: WriteMatrices,
): RotationGrid {
  let version = -1;
  const grid: RotationGrid = {
    starts: new Int32Array(256).fill(UNSHARED),
    cellMasks: new Int32Array(256),
    limits: new Float32Array(8 * CELLS),
    fill(facings) {
      if (version !== activeView.version) {
        version = activeView.version;
        for (const facing of SHARED_FACINGS) grid.starts[facing] = NOT_YET;
      }
      const { count } = chunk;
      for (const facing of SHARED_FACINGS) {
        if (facings & (1 << facing) && grid.starts[facing] === NOT_YET)
          fillGrid(grid, facing, activeView.view, chunk, writeMatrices);
      }
      chunk.count = count;
    },
  };
  return grid;
}

function fillGrid(
  grid: RotationGrid,
  facing: number,
  view: View,
  chunk: Chunk,
  writeMatrices: WriteMatrices,
): void {
  const { faced, clipFromEye: clip } = view;
  const varies = turnsTowardEye(facing) && !faced.orthographic;
  const eyeFromCell = mat3.invert(
    [],
    [clip[0], clip[1], clip[3], clip[4], clip[5], clip[7], clip[8], clip[9], clip[11]],
  );
  // Otherwise a cell's billboards would see the faced eye in different directions.
  const looksFromEye = eyeFromCell && faced === view && clip[12] === 0 && clip[13] === 0 && clip[15] === 0;
  grid.starts[facing] = varies && !looksFromEye ? UNSHARED : view.rotations.count;
  grid.cellMasks[facing] = varies ? -1 : 0;
  if (grid.starts[facing] === UNSHARED) return;

  const axis =
    facing === Facing.Point ? Array.from(faced.up) : [0, 1, 2].map((nth) => +(facing === Facing.AxisX + nth));
  chunk.count = 0;
  const turnAndFlush = (): void => {
    writeMatrices(TURN, { facing, axis });
    flushChunk(chunk, view.rotations);
  };
  if (!varies || !eyeFromCell) {
    grid.limits[facing * CELLS] = Infinity;
    chunk.records.set([-faced.back[0], -faced.back[1], -faced.back[2]], CENTRE);
    chunk.count = 1;
    return turnAndFlush();
  }

  // Cells are taken where w is 1.
  const diagonals = [1, -1].map((side) => vec3.transformMat3([], [1 / COLUMNS, side / ROWS, 0], eyeFromCell));
  const radius = Math.max(vec3.length(diagonals[0]), vec3.length(diagonals[1]));
  const centre = [0.5, 0.5, 0.5];
  const onScreen = [0.5, 0.5, 1];
  for (let cell = 0; cell < CELLS; cell++) {
    onScreen[0] = (2 * (cell % COLUMNS) + 1) / COLUMNS - 1;
    onScreen[1] = (2 * Math.floor(cell / COLUMNS) + 1) / ROWS - 1;
    vec3.transformMat3(centre, onScreen, eyeFromCell);
    const turn = turnAcross(centre[0], centre[1], centre[2], radius, axis);
    grid.limits[facing * CELLS + cell] = Math.min(
      (2 * MARGIN * view.halfPixel) / turn,
      MOST_SIZE / view.wSlope,
    );
    for (let nth = 0, at = recordAt(chunk.count++) + CENTRE; nth < 3; nth++)
      chunk.records[at + nth] = centre[nth];
    if (chunk.count === CHUNK || cell === CELLS - 1) turnAndFlush();
  }
}
