import { Blend, Facing, pick } from 'bitecs-billboards';
import { describe, expect, test, vi } from 'vitest';
import { CUBE, createGrove } from '../../../support/grove.ts';
import { BLUE, GREEN, RED } from '../../../support/stage.ts';
import { drawingContextOf, watchPrograms } from '../../../support/watch-programs.ts';

const WHITE_CUBE = { meshes: [{ ...CUBE.meshes[0], color: [1, 1, 1] }] };

/** Two cubes that pass through each other, half sunk into a slope. */
async function createHeap(kind: 'baked' | 'dynamic' | 'mesh', isStatic: boolean, camera: object) {
  const grove = createGrove({ camera: { position: [2, 2.5, 3.5], target: [0, 0, 0], ...camera } });
  const species = await grove.species(kind, WHITE_CUBE);
  const ids = {
    r: grove.plant({ species, position: [-0.5, 0, 0], color: RED, static: isStatic }),
    g: grove.plant({
      species,
      position: [0.6, 0.1, -0.2],
      rotation: [0.2, 0.4, 0, 1],
      color: GREEN,
      static: isStatic,
    }),
    b: grove.spawn({
      position: [0, 0, 0],
      size: 50,
      facing: Facing.None,
      rotation: [-0.8, 0, 0.1, 1],
      color: BLUE,
      blend: Blend.Opaque,
    }),
  };
  return { ...grove, ids, picture: grove.render().join('') };
}

const differences = (a: ArrayLike<unknown>, b: ArrayLike<unknown>) =>
  Array.from(a).filter((part, at) => part !== b[at]).length;

describe.each([
  ['baked', false, { fovY: 1 }],
  ['baked', true, { fovY: 1 }],
  ['baked', true, { orthoHeight: 6 }],
  ['dynamic', false, { fovY: 1 }],
] as const)('%s impostors (Static: %s, %j)', (kind, isStatic, camera) => {
  test('sink into a slope and interlock as their meshes do, and picks agree', async () => {
    const meshes = await createHeap('mesh', isStatic, camera);
    const { world, picture, ids } = await createHeap(kind, isStatic, camera);
    const covered = meshes.picture.replaceAll(/[b.]/g, '').length;
    expect(covered).toBeGreaterThan(250);
    expect(differences(picture, meshes.picture) / covered).toBeLessThan(0.12);

    const shown = Array.from(picture, (letter) => ids[letter as 'r']);
    const picked = shown.map((_, at) => pick(world, (at % 64) + 0.5, (at >> 6) + 0.5)?.eid);
    expect(differences(picked, shown) / covered).toBeLessThan(0.08);
  });
});

test.each([false, true])(
  'far impostors are drawn with no shader that writes depth (Static: %s)',
  async (isStatic) => {
    const grove = createGrove();
    const species = await grove.species('baked', CUBE);
    const gl = drawingContextOf(grove);
    const [sources, attached] = [vi.spyOn(gl, 'shaderSource'), vi.spyOn(gl, 'attachShader')];
    const takePrograms = watchPrograms(grove);
    function drawsDeep() {
      takePrograms();
      expect(grove.draw().some((byte, at) => at % 4 === 0 && byte > 100)).toBe(true);
      const used = takePrograms().add(gl.getParameter(gl.CURRENT_PROGRAM));
      const texts = new Map(sources.mock.calls);
      return attached.mock.calls.some(
        ([program, shader]) => used.has(program) && texts.get(shader)?.includes('#define DEEP 1'),
      );
    }
    grove.plant({ species, position: [0, 0, -20], static: isStatic });
    // The first frame rehearses both shaders. The second leaves the one that it needs in use.
    grove.draw();
    grove.draw();
    expect(drawsDeep()).toBe(false);
    grove.aim({ position: [0, 0, -17] });
    expect(drawsDeep()).toBe(true);
  },
);
