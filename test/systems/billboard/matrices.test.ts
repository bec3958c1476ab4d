import { Facing, setCamera } from 'bitecs-billboards';
import * as fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { test } from 'vitest';
import {
  between,
  check,
  createRiggedScene,
  direction,
  FACINGS,
  quads,
  rigs,
} from '../../support/arbitraries.ts';
import {
  columnsOf,
  cross,
  dot,
  lengthOf,
  minus,
  plus,
  scaled,
  unit,
  type Vector,
} from '../../support/reference.ts';
import { createScene, expectNear } from '../../support/world.ts';

function expectOrthonormal({ right, up, look }: Record<string, Vector>) {
  expectNear(
    [dot(right, right), dot(up, up), dot(look, look), dot(right, up), dot(up, look)],
    [1, 1, 1, 0, 0],
  );
  expectNear(right, cross(up, look));
}

test.each(FACINGS)('%s gives the matrix that the manual describes, behind any camera', async (_, facing) => {
  const property = fc.property(rigs, quads, (rig, shape) => {
    const scene = createRiggedScene(rig);
    const quad = { ...shape, facing, position: plus(rig.origin, shape.position) };
    const expected = columnsOf(quad, scene.head);
    fc.pre(expected.sine > 0.01);
    const actual = scene.basis(scene.spawn(quad));
    expectNear(actual.look, expected.look);
    for (const column of ['right', 'up', 'centre'] as const)
      expectNear(actual[column], expected[column], 1e-4);
  });
  await check(150, property);
});

test.each(FACINGS)(
  '%s is orthonormal however near the camera is to the axis or the billboard',
  async (_, facing) => {
    const nudges = fc.tuple(direction(), between(-12, 0)).map(([way, power]) => scaled(way, 10 ** power));
    const lines = fc.oneof(direction(), fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1], [0, -1, 0]));
    const property = fc.property(
      lines,
      fc.constantFrom(0, 1e-3, 10, -1e4),
      nudges,
      direction(),
      fc.nat(3),
      (axis, distance, nudge, other, way) => {
        const position = plus(scaled(axis, distance), nudge);
        // The camera looks along the axis, has it as its up, both, or neither.
        const scene = createScene(
          { position, target: minus(position, way & 1 ? axis : other), up: way & 2 ? axis : other },
          10,
        );
        expectOrthonormal(scene.basis(scene.spawn({ facing, axis })));
      },
    );
    await check(200, property);
  },
);

test.each(FACINGS)('%s holds still while a camera on its axis, or at it, trembles', (_, facing) => {
  for (const axis of [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, -1, 0], unit([1, 2, 3])]) {
    for (const distance of [0, 10]) {
      const scene = createScene({}, 10);
      const eid = scene.spawn({ facing, axis });
      const bases = [
        [0, 0, 0],
        [1e-7, 0, 0],
        [-1e-7, 0, 0],
        [0, 1e-7, -1e-7],
      ].map((nudge) => {
        setCamera(scene.world, scene.camera, {
          position: plus(scaled(axis, distance), nudge),
          target: [0, 0, 0],
        });
        return scene.basis(eid);
      });
      for (const { right, up } of bases) expectNear([...right, ...up], [...bases[0].right, ...bases[0].up]);
    }
  }
});

test('AxisY stays upright under a camera that looks straight down', () => {
  const scene = createScene({ position: [0, 10, 0], target: [0, 0, 0] });
  const basis = scene.basis(scene.spawn({ facing: Facing.AxisY }));
  expectOrthonormal(basis);
  expectNear(basis.up, [0, 1, 0]);
});

test('AxisY follows a camera that circles it', () => {
  const scene = createScene();
  const eid = scene.spawn({ facing: Facing.AxisY });
  for (let angle = 0; angle < 7; angle += Math.PI / 12) {
    setCamera(scene.world, scene.camera, { position: [10 * Math.sin(angle), 3, 10 * Math.cos(angle)] });
    expectNear(scene.basis(eid).look, [Math.sin(angle), 0, Math.cos(angle)]);
  }
});

test('AxisX and AxisZ turn about their own axes, not by the yaw', () => {
  const scene = createScene({ position: [5, 3, 4], target: [0, 0, 0] });
  expectNear(scene.basis(scene.spawn({ facing: Facing.AxisX })).look, [0, 0.6, 0.8]);
  expectNear(scene.basis(scene.spawn({ facing: Facing.AxisZ })).look, [0.857, 0.514, 0], 1e-3);
});

test('under an orthographic camera, Point looks along the view wherever it stands', () => {
  const scene = createScene({ position: [0, 0, 10], orthoHeight: 30 });
  const { look, right } = scene.basis(scene.spawn({ position: [10, 0, 0], size: [2, 1] }));
  expectNear([...look, ...right], [0, 0, 1, 2, 0, 0]);
});

test('View rolls with the camera and PointUpright does not', () => {
  const scene = createScene({ position: [0, 0, 5], up: [-0.5, Math.sqrt(0.75), 0] });
  expectNear(scene.basis(scene.spawn({ facing: Facing.PointUpright })).up, [0, 1, 0]);
  expectNear(scene.basis(scene.spawn({ facing: Facing.View })).up, [-0.5, 0.866, 0], 1e-3);
});

test.each(FACINGS)('scale multiplies the size of %s once, from every side', async (_, facing) => {
  const property = fc.property(direction(), (side) => {
    const scene = createScene({ position: scaled(side, 9), target: [0, 0, 0] }, 10);
    const { right, up } = scene.basis(scene.spawn({ facing, scale: [2, 3, 1] }));
    expectNear([lengthOf(right), lengthOf(up)], [2, 3]);
  });
  await check(20, property);
});

test('roll turns the quad counter-clockwise around its pivot', () => {
  const scene = createScene({ position: [0, 0, 5] });
  const { right, centre } = scene.basis(scene.spawn({ size: [2, 1], pivot: [0, 0.5], roll: Math.PI / 2 }));
  expectNear([...right, ...centre], [0, 2, 0, 0, 1, 0]);
});

test('a negative scale mirrors about the pivot, and the quad still looks at the camera', () => {
  const scene = createScene({ position: [0, 0, 5] });
  const { right, centre, look } = scene.basis(
    scene.spawn({ size: [2, 1], pivot: [0, 0.5], scale: [-1, 1, 1] }),
  );
  expectNear([...right, ...centre, ...look], [-2, 0, 0, -1, 0, 0, 0, 0, 1]);
});

test("a host's float32 view with a scale in it still gives unit bases", () => {
  const view = mat4.lookAt(mat4.create(), [3, 4, 12], [0, 0, 0], [0, 1, 0]);
  const scene = createScene({ view: mat4.scale(view, view, [0.01, 0.01, 0.01]) });
  const basis = scene.basis(scene.spawn({ facing: Facing.View }));
  expectOrthonormal(basis);
  expectNear(basis.look, unit([3, 4, 12]));
});
