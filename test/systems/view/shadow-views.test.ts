import { removeComponent } from 'bitecs';
import {
  addDeclutter,
  addMarker,
  addMaterial,
  addVisibleRange,
  type BillboardOptions,
  Blend,
  Facing,
  getMaterialStores,
  getVisible,
  setCamera,
} from 'bitecs-billboards';
import { mat4, vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { getDrawList } from '../../../systems/queue/draw-list.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../../../systems/view/record.ts';
import { addShadowView, getShadowViews } from '../../../systems/view/shadow-views.ts';
import { visitQuads } from '../../../systems/view/visit-quads.ts';
import { createScene, expectNear } from '../../support/world.ts';

const PARALLEL = mat4.ortho([], -50, 50, -50, 50, 0, 200);
const SPOT = mat4.perspective([], 2, 1, 1, 200);

/** The light stands on +x, and the camera at the origin looks along −z. */
function createLitScene(isStatic: boolean, projection = PARALLEL) {
  const scene = createScene();
  const worldFromEye = mat4.targetTo([], [40, 0, 0], [0, 0, 0], [0, 1, 0]);
  const view = addShadowView(scene.world, ([main]) => ({
    main,
    worldFromEye,
    projection,
    width: 256,
    height: 256,
  }));

  function caster(options: BillboardOptions = {}) {
    const eid = scene.spawn({ position: [0, 0, -10], static: isStatic, ...options });
    addMaterial(scene.world, eid, { castShadow: true });
    return eid;
  }

  /** Ticks, and returns the light's quads by id. */
  function cast() {
    scene.tick();
    const found = new Map<number, Record<'right' | 'up' | 'centre', number[]>>();
    visitQuads(view, ({ ids, records, count }) => {
      for (let index = 0; index < count; index++) {
        const [right, up, centre] = [RIGHT, UP, CENTRE].map((at) => [
          ...records.subarray(index * RECORD + at, index * RECORD + at + 3),
        ]);
        found.set(ids[index], { right, up, centre: vec3.add([], centre, view.eye) as number[] });
      }
    });
    return found;
  }
  return { ...scene, view, caster, cast };
}

describe.each([
  ['moving', false],
  ['Static', true],
])('%s billboards', (_name, isStatic) => {
  test('only casters are in a shadow view, also those behind the camera, and it is no camera', () => {
    const { world, spawn, caster, cast } = createLitScene(isStatic);
    const plain = spawn({ position: [0, 0, -10], static: isStatic });
    const [behind, retired, stripped] = [caster({ position: [0, 0, 10] }), caster(), caster()];
    expect(cast().size).toBe(3);
    addMaterial(world, retired, { castShadow: false });
    removeComponent(world, stripped, getMaterialStores(world).Material);
    expect([...cast().keys()]).toEqual([behind]);
    expect(getVisible(world).sort((a, b) => a - b)).toEqual([plain, retired, stripped].sort((a, b) => a - b));
  });

  test.each([Facing.Point, Facing.View, Facing.AxisY, Facing.ViewAxis])(
    'facing %i turns to the light',
    (facing) => {
      for (const [projection, right] of [
        [PARALLEL, [0, 0, -1]],
        [SPOT, [0.6, 0, -0.8]],
      ] as const) {
        const { caster, cast } = createLitScene(isStatic, projection);
        const eid = caster({ facing, position: [0, 0, -30] });
        expectNear(cast().get(eid)!.right, [...right]);
      }
    },
  );

  test('casters of every blend mode make one solid batch', () => {
    const { view, caster, tick } = createLitScene(isStatic);
    for (const blend of [Blend.Alpha, Blend.Cutout, Blend.Multiply, Blend.Add]) caster({ blend });
    tick();
    const { solid, blended } = getDrawList(view);
    expect([solid.count, blended.count]).toEqual([1, 0]);
  });

  test('a visible range counts from the camera, not from the light', () => {
    const { world, camera, caster, cast } = createLitScene(isStatic);
    const eid = caster();
    addVisibleRange(world, eid, { far: 15 });
    expect(cast().has(eid)).toBe(true);
    setCamera(world, camera, { position: [0, 0, 10] });
    expect(cast().has(eid)).toBe(false);
  });

  test('a marker casts at its size in the world, and one sized in pixels casts nothing', () => {
    const { world, caster, cast } = createLitScene(isStatic);
    const [inWorld, inPixels] = [caster(), caster()];
    addMarker(world, inWorld, { minPixels: 80, offset: [0, 2], pixelOffset: [9, 9], depthOffset: 3 });
    addMarker(world, inPixels, { inPixels: true });
    const found = cast();
    expect([...found.keys()]).toEqual([inWorld]);
    expectNear(found.get(inWorld)!.up, [0, 1, 0]);
    expectNear(found.get(inWorld)!.centre, [0, 2, -10]);
  });
});

test('a shadow view that has been deleted is filled no more', () => {
  const { world, view, tick } = createLitScene(false);
  tick();
  getShadowViews(world).delete(view);
  tick();
  expect(view.tick).toBe(1);
});

test.each([false, true])('a billboard that decluttering hides casts no shadow (Static: %s)', (isStatic) => {
  const { world, caster, cast } = createLitScene(isStatic);
  const ids = [-10, -20, 10].map((z) => caster({ position: [0, 0, z] }));
  addDeclutter(world, ids);
  expect(new Set(cast().keys())).toEqual(new Set([ids[0], ids[2]]));
});
