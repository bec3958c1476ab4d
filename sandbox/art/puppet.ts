import type { World } from 'bitecs';
import { addClip, addDirections, addImage, type ClipId } from 'bitecs-billboards';
import { fromHex, paint, stroke } from './canvas.ts';
import { type Color, mixColors, TURN } from './numbers.ts';

/** A capsule, in metres. The puppet stands on the origin and looks along +z. */
export interface Limb {
  from: number[];
  /** Without it, the limb is a ball. */
  to?: number[];
  radius: number;
  color: number;
  /** Below 1, flattens a ball into a disc. */
  squash?: number;
  /** Metres by which it is painted as if nearer. */
  lift?: number;
}

/** The limbs at an angle of the stride, in radians. */
export type Pose = (stride: number) => Limb[];

/** Metres. */
const PUPPET_SIZE = 2;
const [WIDTH, HEIGHT] = [120, 160];
const PIXELS_PER_METRE = HEIGHT / PUPPET_SIZE;
const FOOT = 0.07;
/** From the front to the back; mirror images serve the other side. */
const VIEWS = 5;
const STEPS = 8;
const INK: Color = [0.14, 0.1, 0.14];

/** Seen from `yaw` radians toward +x, and a little from above. */
function paintPuppet(limbs: Limb[], yaw: number): OffscreenCanvas {
  function project([x, y, z]: number[]): number[] {
    const near = x * Math.sin(yaw) + z * Math.cos(yaw);
    const right = x * Math.cos(yaw) - z * Math.sin(yaw);
    return [
      WIDTH / 2 + right * PIXELS_PER_METRE,
      HEIGHT * (1 - FOOT) - (y - near * 0.22) * PIXELS_PER_METRE,
      near + y * 0.22,
    ];
  }
  const shapes = limbs
    .map((limb) => ({ ...limb, from: project(limb.from), to: project(limb.to ?? limb.from) }))
    .map((limb) => ({ ...limb, near: (limb.from[2] + limb.to[2]) / 2 + (limb.lift ?? 0) }))
    .sort((a, b) => a.near - b.near);

  return paint(WIDTH, HEIGHT, (brush) => {
    function capsule(
      { from, to, squash = 1 }: (typeof shapes)[number],
      color: Color,
      radius: number,
      shift = 0,
    ): void {
      brush.setTransform(1, 0, 0, squash, from[0] - shift * 0.4, from[1] - shift * squash);
      stroke(brush, color, radius * 2, [0, 0, to[0] - from[0] + 0.01, to[1] - from[1]]);
    }
    for (const shape of shapes) capsule(shape, INK, shape.radius * PIXELS_PER_METRE + 1.7);
    for (const shape of shapes) {
      const radius = shape.radius * PIXELS_PER_METRE;
      capsule(shape, mixColors(fromHex(shape.color), INK, 0.28), radius);
      capsule(shape, fromHex(shape.color), radius * 0.84, radius * 0.14);
    }
  });
}

/** Paints a walk from every side, and returns the clip that an entity with `addDirectional` plays. */
export function addPuppet(world: World, pose: Pose): ClipId {
  const views = Array.from({ length: VIEWS }, (_, view) => ({
    fps: 12,
    frames: Array.from({ length: STEPS }, (_, step) => {
      const image = paintPuppet(pose((step / STEPS) * TURN), (view / (VIEWS - 1)) * Math.PI);
      return addImage(world, image, { pivot: [0.5, FOOT] });
    }),
  }));
  addDirections(world, views, { mirror: true });
  return addClip(world, views[0]);
}

/** The size and pivot for a billboard that plays a puppet. */
export const PUPPET_QUAD = { size: [(PUPPET_SIZE * WIDTH) / HEIGHT, PUPPET_SIZE], pivot: [0.5, FOOT] };
