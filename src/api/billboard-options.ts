import type { EntityId, World } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import { Blend } from '../../components/blend-mode.ts';
import {
  checkChoice,
  checkDirection,
  checkFlag,
  checkLayers,
  checkNumber,
  checkNumbers,
} from '../../components/ecs/checks.ts';
import { type Frame, type FrameId, getFrame, getFrameTable } from '../../components/resources/frames.ts';
import { getStores } from '../../components/stores.ts';
import { checkTransformOptions, type TransformOptions, writeTransform } from '../../components/transform.ts';

export interface BillboardOptions extends TransformOptions {
  /** `[width, height]`, or a height, with the width following from the frame's aspect. */
  size?: number | ArrayLike<number>;
  /** (0, 0) is the bottom left. Defaults to the frame's. */
  pivot?: ArrayLike<number>;
  /** Radians, counter-clockwise on screen. */
  roll?: number;
  facing?: Facing;
  axis?: ArrayLike<number>;
  frame?: FrameId;
  /** Red, green and blue, where 1 leaves the image as it is. */
  color?: ArrayLike<number>;
  opacity?: number;
  layers?: number;
  blend?: Blend;
  cutoff?: number;
  sortBias?: number;
  /** Promises that the fields stay as they are until the next `touch`. */
  static?: boolean;
}

// biome-ignore format: a list of words
export const BILLBOARD_OPTION_NAMES: (keyof BillboardOptions)[] = [
  'position', 'rotation', 'scale', 'size', 'pivot', 'roll', 'facing', 'axis',
  'frame', 'color', 'opacity', 'layers', 'blend', 'cutoff', 'sortBias', 'static',
];

const FACINGS = /* @__PURE__ */ Object.values(Facing);
const BLENDS = /* @__PURE__ */ Object.values(Blend);

/** Returns the frame that the options name, if they name one. */
export function checkBillboardOptions(world: World, options: BillboardOptions): Frame | undefined {
  checkTransformOptions(options);
  if (typeof options.size === 'number') checkNumber('size', options.size);
  else checkNumbers('size', options.size, 2);
  checkNumbers('pivot', options.pivot, 2);
  checkNumber('roll', options.roll);
  checkChoice('facing', options.facing, FACINGS, 'a value of Facing');
  checkDirection('axis', options.axis);
  checkNumbers('color', options.color, 3);
  checkNumber('opacity', options.opacity, 0, 1);
  checkLayers(options.layers);
  checkChoice('blend', options.blend, BLENDS, 'a value of Blend');
  checkNumber('cutoff', options.cutoff, 0, 1);
  checkNumber('sortBias', options.sortBias);
  checkFlag('static', options.static);
  return options.frame === undefined ? undefined : getFrame(world, options.frame);
}

/** Writes what is given, and what follows from a given frame. The other fields keep their values. */
export function writeBillboard(world: World, eid: EntityId, options: BillboardOptions, frame?: Frame): void {
  const { Transform, Billboard, BlendMode } = getStores(world);
  const {
    size,
    pivot = frame?.pivot,
    roll,
    facing,
    axis,
    color,
    opacity,
    layers,
    blend,
    cutoff,
    sortBias,
  } = options;
  writeTransform(Transform, eid, options);
  if (typeof size === 'object') {
    Billboard.width[eid] = size[0];
    Billboard.height[eid] = size[1];
  } else if (frame || size !== undefined) {
    const shown = frame ?? getFrameTable(world).byId.get(Billboard.frame[eid]);
    Billboard.height[eid] = size ?? Billboard.height[eid];
    Billboard.width[eid] = Billboard.height[eid] * (shown ? shown.width / shown.height : 1);
  }
  if (pivot) {
    Billboard.pivotX[eid] = pivot[0];
    Billboard.pivotY[eid] = pivot[1];
  }
  if (axis) {
    Billboard.axisX[eid] = axis[0];
    Billboard.axisY[eid] = axis[1];
    Billboard.axisZ[eid] = axis[2];
  }
  if (color) {
    Billboard.red[eid] = color[0];
    Billboard.green[eid] = color[1];
    Billboard.blue[eid] = color[2];
  }
  if (frame) Billboard.frame[eid] = frame.id;
  if (roll !== undefined) Billboard.roll[eid] = roll;
  if (facing !== undefined) Billboard.facing[eid] = facing;
  if (opacity !== undefined) Billboard.opacity[eid] = opacity;
  if (layers !== undefined) Billboard.layers[eid] = layers;
  if (blend !== undefined) BlendMode.mode[eid] = blend;
  if (cutoff !== undefined) BlendMode.cutoff[eid] = cutoff;
  if (sortBias !== undefined) BlendMode.sortBias[eid] = sortBias;
}
