import { addMaterial, addShader } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { CUBE, createGrove } from '../../../support/grove.ts';
import { watchPrograms } from '../../../support/watch-programs.ts';

const FAR = 12;
/** Flat, then with its surface's depth, then a mesh. */
const APPROACH = [FAR, 5, 4, 3, 2.5, 2];

test.each([
  ['baked', APPROACH],
  ['baked', APPROACH.toReversed()],
  ['dynamic', APPROACH],
] as const)('a camera needs no new program as it moves past a %s impostor at %j', async (kind, distances) => {
  const grove = createGrove();
  const takePrograms = watchPrograms(grove);
  const eid = grove.plant({ species: await grove.species(kind, CUBE, { model: CUBE, meshPixels: 50 }) });
  const drawFrom = (distance: number) => {
    grove.aim({ position: [0, 0, distance], target: [0, 0, 0] });
    return grove.draw();
  };

  function expectNoNewProgram() {
    const rehearsal = drawFrom(distances[0]);
    const rehearsed = takePrograms();
    expect(drawFrom(distances[0])).toEqual(rehearsal);
    distances.forEach(drawFrom);
    const used = takePrograms();
    expect(used.size).toBeGreaterThanOrEqual(3);
    expect(used.difference(rehearsed).size).toBe(0);
  }

  expectNoNewProgram();
  const shader = addShader(grove.world, { key: 'a', fragment: 'void shade(inout Surface surface) {}' });
  addMaterial(grove.world, eid, { shader });
  expectNoNewProgram();
});
