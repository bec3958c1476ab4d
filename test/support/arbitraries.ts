import { addComponent, addEntity } from 'bitecs';
import { type CameraOptions, Facing, setCamera } from 'bitecs-billboards';
import * as fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { LENGTH, SEED } from '../soak/length.ts';
import { createRandom } from './random.ts';
import { type Head, lengthOf, plus, project, type Quad, scaled, turned, type Vector } from './reference.ts';
import { createScene } from './world.ts';

export const FACINGS = Object.entries(Facing);

/** Evenly spread, unlike `fc.double`, and exact in float32. */
export const between = (least: number, most: number) =>
  fc
    .noBias(fc.integer({ min: 0, max: 2 ** 20 }))
    .map((step) => Math.fround(least + ((most - least) * step) / 2 ** 20));
export const vector = (size: number, length = 3) =>
  fc.array(between(-size, size), { minLength: length, maxLength: length });
export const direction = (length = 3) => vector(1, length).filter((parts) => lengthOf(parts) > 0.1);
export const seeds = fc.noBias(fc.nat());

export const check = <Values extends [unknown, ...unknown[]]>(
  numRuns: number,
  property: fc.IProperty<Values>,
) => fc.assert(property, { seed: SEED, numRuns: numRuns * LENGTH, endOnFailure: true });

export const LENSES = ['perspective', 'orthographic', 'offCentre', 'infinite', 'oblique', 'sheared'] as const;

export const rigs = fc.record({
  origin: fc.constantFrom([0, 0, 0], [0, 0, 0], [5e6, -3e4, 2e7]),
  offset: vector(30),
  rotation: fc.oneof({ arbitrary: direction(4), weight: 4 }, fc.constantFrom([0, 0, 0, 1], [-1, 0, 0, 1])),
  lens: fc.constantFrom(...LENSES),
  fovY: between(0.05, 2.6),
  near: fc.constantFrom(0.01, 0.5, 4),
  shift: vector(1.5, 2),
  viewport: fc.record({
    width: fc.integer({ min: 16, max: 3840 }),
    height: fc.integer({ min: 16, max: 2160 }),
  }),
  hostView: fc.boolean(),
  hostProjection: fc.boolean(),
  /** Another entity to face, relative to the eye. */
  head: fc.option(fc.record({ offset: vector(60), rotation: direction(4) }), { freq: 2 }),
});

export type Rig = typeof rigs extends fc.Arbitrary<infer Value> ? Value : never;

function lensOf({ lens, fovY, near, shift, viewport, hostProjection }: Rig, far: number) {
  const aspect = viewport.width / viewport.height;
  const top = near * Math.tan(fovY / 2);
  const half = Math.fround((fovY * far) / 16);
  const [x, y] = [shift[0] * top * aspect, shift[1] * top];
  const perspective = mat4.perspective(
    [],
    fovY,
    aspect,
    near,
    lens === 'infinite' ? Infinity : far,
  ) as Vector;
  const ortho = mat4.ortho([], -half * aspect, half * aspect, -half, half, near, far) as Vector;
  const projection = {
    perspective,
    infinite: perspective,
    orthographic: ortho,
    offCentre: mat4.frustum([], x - top * aspect, x + top * aspect, y - top, y + top, near, far) as Vector,
    // A mirror's: the near plane is tilted.
    oblique: perspective.with(2, shift[0] / 200).with(6, shift[1] / 200),
    // A cabinet drawing's: depth moves points sideways.
    sheared: ortho.with(8, (ortho[0] * shift[0]) / 3).with(9, (ortho[5] * shift[1]) / 3),
  }[lens];
  const own: Record<string, CameraOptions> = {
    perspective: { fovY, near, far },
    infinite: { fovY, near, far: Infinity },
    orthographic: { orthoHeight: half * 2, near, far },
  };
  return { projection, options: (!hostProjection && own[lens]) || { projection } };
}

const headOf = (eye: Vector, rotation: Vector, orthographic: boolean): Head => ({
  eye,
  up: turned([0, 1, 0], rotation),
  back: turned([0, 0, 1], rotation),
  orthographic,
});

/** A real world behind the rig's camera, with what a reference needs to know about that camera. */
export function createRiggedScene(rig: Rig, capacity = 100, far = 400) {
  const { projection, options } = lensOf(rig, far);
  const scene = createScene({ viewport: rig.viewport, ...options }, capacity);
  const { world, camera, Transform } = scene;
  const own = headOf(plus(rig.origin, rig.offset), rig.rotation, projection[11] === 0);
  const worldFromEye = mat4.fromQuat([], scaled(rig.rotation, 1 / lengthOf(rig.rotation)));
  const eyeFromWorld = mat4.invert([], worldFromEye)!;

  function pose(eid: number, eye: Vector, rotation: Vector) {
    addComponent(world, eid, Transform);
    [Transform.x[eid], Transform.y[eid], Transform.z[eid]] = eye;
    [Transform.rotationX[eid], Transform.rotationY[eid], Transform.rotationZ[eid], Transform.rotationW[eid]] =
      rotation;
  }
  if (rig.hostView) setCamera(world, camera, { view: mat4.translate([], eyeFromWorld, scaled(own.eye, -1)) });
  else pose(camera, own.eye, rig.rotation);

  const head = rig.head ? headOf(plus(own.eye, rig.head.offset), rig.head.rotation, false) : own;
  if (rig.head) {
    const faceToward = addEntity(world);
    pose(faceToward, head.eye, rig.head.rotation);
    setCamera(world, camera, { faceToward });
  }

  const clipFromEye = mat4.multiply([], projection, eyeFromWorld) as Vector;
  /** The point in the world at a place on the screen (−1 to 1) and a depth. */
  function pointAt(x: number, y: number, depth: number) {
    const [shiftX, shiftY, , w] = project(projection, [0, 0, -depth]);
    const inEye = [(x * w - shiftX) / projection[0], (y * w - shiftY) / projection[5], -depth];
    return plus(own.eye, turned(inEye, rig.rotation));
  }
  return { ...scene, own, head, clipFromEye, pointAt };
}

export const quads = fc.record({
  position: vector(60),
  rotation: direction(4),
  scale: vector(3),
  size: fc.tuple(between(0.1, 8), between(0.1, 8)),
  pivot: vector(2, 2),
  axis: direction(),
  roll: fc.oneof(fc.constant(0), between(-40, 40)),
});

/** Quads of every shape, for scenes too large to draw from `quads`. */
export function createQuadSource(seed: number) {
  const stream = createRandom(seed);
  const random = (least = 0, most = 1) => Math.fround(stream(least, most));
  const some = (length: number, size: number) => Array.from({ length }, () => random(-size, size));
  const quad = (position: Vector, size = 1): Quad => ({
    position,
    rotation: some(4, 1),
    scale: some(3, 1).map((part) => Math.fround(part + Math.sign(part) * 0.7)),
    size: [random(0.5, 1) * size, random(0.5, 1) * size].map(Math.fround),
    pivot: random() < 0.5 ? [0.5, 0] : some(2, 1.5),
    axis: some(3, 1),
    roll: random() < 0.5 ? 0 : random(-4, 4),
    facing: Math.floor(stream(0, 9)) as Facing,
  });
  return { random, some, quad };
}
