import { Blend, pick, pickRay } from 'bitecs-billboards';
import { addSpecies, getNearMeshes, type SpeciesOptions, setSpecies } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { box, openFir } from '../../impostor-quality/shapes.ts';
import { createGrove, expectWithin, extentOf } from '../../support/grove.ts';

const FIR = { meshes: openFir() };
const PIXELS = 160;

type Grove = ReturnType<typeof createGrove>;

/** A fir at the origin, and a walker who looks at its middle. */
async function createWalk(options: SpeciesOptions = {}, sphere = false) {
  const grove = createGrove({ pixels: PIXELS, camera: { fovY: 1 } });
  const bake = await grove.bake(FIR, sphere ? { sphere, size: 512 } : undefined);
  const species = addSpecies(grove.world, { key: 'fir', bake, model: FIR, ...options });
  const eid = grove.plant({ species });
  const standAt = (distance: number, height = 1.7, fovY = 1) =>
    grove.aim({ position: [0, height, distance], target: [0, 4, 0], fovY });
  const drawnWith = (meshPixels: number) => {
    setSpecies(grove.world, species, { meshPixels });
    return grove.render();
  };
  return { ...grove, eid, standAt, drawnWith };
}

/** The silhouettes' intersection over their union. */
function overlapOf(...pictures: string[][]) {
  const [a, b] = pictures.map((rows) =>
    rows
      .join('')
      .split('')
      .map((letter) => letter !== '.'),
  );
  return a.filter((on, at) => on && b[at]).length / a.filter((on, at) => on || b[at]).length;
}

/** Pixels that differ from all nine about them in the drawn picture, whose outline is dithered. */
function countStrays(drawn: string[], picked: string[]) {
  const around = (x: number, y: number) =>
    drawn.slice(Math.max(y - 1, 0), y + 2).map((row) => row.slice(Math.max(x - 1, 0), x + 2));
  return picked.flatMap((row, y) =>
    row.split('').filter((letter, x) => !around(x, y).join('').includes(letter)),
  ).length;
}

const hitsOf = ({ world }: Pick<Grove, 'world'>) =>
  Array.from({ length: PIXELS }, (_, y) =>
    Array.from({ length: PIXELS }, (_, x) => pick(world, x + 0.5, y + 0.5)),
  );

const pickedRows = (grove: Pick<Grove, 'world'>) =>
  hitsOf(grove).map((row) => row.map((hit) => (hit ? 'w' : '.')).join(''));

test.for([
  { sphere: false, height: 1.7, least: 0.89 },
  { sphere: true, height: 1.7, least: 0.92 },
  { sphere: true, height: 4, least: 0.84 },
])('a near impostor keeps its shape between and below its views: %o', async ({ sphere, height, least }) => {
  const walk = await createWalk({}, sphere);
  walk.standAt(9.55, height);
  const [mesh, baked] = [0, Infinity].map(walk.drawnWith);
  expect(overlapOf(mesh, baked)).toBeGreaterThan(least);
  // Neither bent, nor with specks above the tip.
  expectWithin(extentOf(baked).top, extentOf(mesh).top, 2);
});

test('by default, a walker has the mesh before the impostor strays from it', async () => {
  const walk = await createWalk();
  const distances = [6, 9.55, 13, 16, 18, 20];
  const zoomedTo = (distance: number) => walk.standAt(distance, 1.7, 2 * Math.atan(5 / distance));
  const withImpostor = distances.filter((distance) => {
    zoomedTo(distance);
    walk.draw();
    return getNearMeshes(walk.world)[0]?.share !== 1;
  });
  expect(withImpostor).toEqual([18, 20]);
  for (const distance of withImpostor) {
    zoomedTo(distance);
    expect(overlapOf(walk.drawnWith(0), walk.drawnWith(Infinity))).toBeGreaterThan(0.92);
  }
});

test('picks agree with the mesh, with the cross-fade and with the impostor', async () => {
  const walk = await createWalk();
  for (const [distance, least] of [
    [1.5, 0.99],
    [3, 0.99],
    [6, 0.99],
    [18, 0.93],
    [25, 0.95],
  ]) {
    walk.standAt(distance, 1.7, Math.min(10 / distance, 1));
    expect(overlapOf(walk.render(), pickedRows(walk)), `from ${distance}`).toBeGreaterThan(least);
  }
});

test.for([false, true])(
  'picks agree with a bake from near, above and far below (sphere: %s)',
  async (sphere) => {
    const walk = await createWalk({ meshPixels: Infinity }, sphere);
    for (const position of [
      [1, 1.7, 4],
      [5, 1.7, 8],
      [-6, 12, 3],
      [4, -6, -7],
    ]) {
      walk.aim({ position, target: [0, 4, 0] });
      const drawn = walk.render();
      expect(
        countStrays(drawn, pickedRows(walk)) / extentOf(drawn).count,
        `from ${position.join()}`,
      ).toBeLessThan(0.005);
    }
  },
);

test("a hit on a bake lies near the mesh's surface, from the eye and from the side", async () => {
  const walk = await createWalk();
  walk.standAt(25, 6, 0.4);
  const [onMesh, onBake] = [0, Infinity].map((meshPixels) => {
    walk.drawnWith(meshPixels);
    return hitsOf(walk).flat();
  });
  const errors = onMesh.flatMap((hit, at) =>
    hit && onBake[at] ? Math.abs(hit.distance - onBake[at].distance) : [],
  );
  errors.sort((a, b) => a - b);
  expect(errors[errors.length >> 1]).toBeLessThan(0.05);
  expect(errors[Math.floor(errors.length * 0.9)]).toBeLessThan(0.2);
  // The lowest cone has a corner on +x, and is 1.36 wide there.
  expectWithin(pickRay(walk.world, [10, 3, 0], [-1, 0, 0])!.point[0], 1.36, 0.1);
});

test.for([6, 25])('a spark at a hit shows, from %i away', async (distance) => {
  const walk = await createWalk();
  walk.standAt(distance, 1.7, 10 / distance);
  walk.draw();
  const { point } = pick(walk.world, PIXELS / 2, PIXELS / 2 + 12)!;
  walk.spawn({ position: point, size: 0.6, color: [1, 0, 0] });
  expect(extentOf(walk.render(), /r/).count).toBeGreaterThan(20);
});

test.for(['baked', 'dynamic', 'mesh'] as const)(
  'of two that overlap, the %s one that shows is picked',
  async (kind) => {
    const grove = createGrove({ camera: { position: [0, 0, 30], fovY: 0.2 } });
    // Its long arm is nearest, though its middle, where an impostor's quad stands, is not.
    const armed = {
      meshes: [box([-1, -1, -4], [1, 1, 4], [1, 0, 0]), box([-0.1, -3, -0.1], [0.1, 0, 0.1], [1, 0, 0])],
    };
    const red = grove.plant({ species: await grove.species(kind, armed) });
    const card = grove.spawn({ position: [0, 0, 2], size: 4, color: [0, 1, 0], blend: Blend.Opaque });
    const shown = grove.render()[32][32];
    expect([shown, pick(grove.world, 32.5, 32.5)?.eid]).toEqual(['r', red]);
    grove.Transform.z[card] = 4.5;
    expect([grove.render()[32][32], pick(grove.world, 32.5, 32.5)?.eid]).toEqual(['g', card]);
  },
);
