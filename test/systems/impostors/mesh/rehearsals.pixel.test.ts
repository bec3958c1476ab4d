import { addMaterial, addShader, Blend, type RenderOptions } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { CUBE, createGrove } from '../../../support/grove.ts';
import { watchPrograms } from '../../../support/watch-programs.ts';

const FAR = 12;
/** Flat, then with its surface's depth, then a mesh. */
const APPROACH = [FAR, 5, 4, 3, 2.5, 2];

const FOG = { fog: { color: [0, 0, 1], near: 1, far: 100 } };

test.each([
  ['baked', Blend.Cutout, APPROACH],
  ['baked', Blend.Cutout, APPROACH.toReversed()],
  ['baked', Blend.Alpha, APPROACH],
  ['dynamic', Blend.Cutout, APPROACH],
  ['dynamic', Blend.Cutout, APPROACH.toReversed()],
] as const)(
  'a camera needs no new program as it passes a %s impostor (blend %i) at %j',
  async (kind, blend, distances) => {
    const grove = createGrove();
    const species = await grove.species(kind, CUBE, { model: CUBE, meshPixels: 50 });
    const eid = grove.plant({ species, blend });
    const takePrograms = watchPrograms(grove);
    const known = new Set();

    /** A change that is no part of a look's switches is noticed a frame later. */
    function expectNoNewProgram(framesToNotice: number, options?: RenderOptions) {
      const drawFrom = (distance: number) => {
        grove.aim({ position: [0, 0, distance], target: [0, 0, 0] });
        return grove.draw(options);
      };
      const rehearsals = Array.from({ length: framesToNotice }, () => drawFrom(distances[0]));
      for (const program of takePrograms()) known.add(program);
      const steady = drawFrom(distances[0]);
      for (const rehearsal of rehearsals) expect(rehearsal).toEqual(steady);
      distances.forEach(drawFrom);
      const used = takePrograms();
      expect(used.size).toBeGreaterThanOrEqual(blend === Blend.Alpha ? 2 : 3);
      expect(used.difference(known).size).toBe(0);
    }

    expectNoNewProgram(1);
    const setShader = (body: string) =>
      addShader(grove.world, { key: 'a', fragment: `void shade(inout Surface surface) { ${body} }` });
    addMaterial(grove.world, eid, { shader: setShader('') });
    expectNoNewProgram(1);
    setShader('surface.color.r = 1.0;');
    expectNoNewProgram(2);
    expectNoNewProgram(2, FOG);
  },
);
