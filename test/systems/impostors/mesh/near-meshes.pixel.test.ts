import { Blend } from 'bitecs-billboards';
import { addSpecies, getImpostorStatistics, setSpecies, setSunlight } from 'bitecs-billboards/impostors';
import { describe, expect, test } from 'vitest';
import { box } from '../../../impostor-quality/shapes.ts';
import {
  BRANCHED,
  CUBE,
  createGrove,
  expectWithin,
  extentOf,
  KINDS,
  meanOf,
} from '../../../support/grove.ts';
import { createRandom } from '../../../support/random.ts';
import { expectColor } from '../../../support/stage.ts';

describe.for(['baked', 'dynamic'] as const)('between %s and mesh', (kind) => {
  test('the cross-fade has no gap, no doubling and no jump in brightness', async () => {
    const grove = createGrove({ camera: { position: [8, 6, 17], target: [0, 0, 0], orthoHeight: 4 } });
    setSunlight(grove.world, { direction: [1, 2, 0.5], color: [1, 1, 1], ambient: [0.4, 0.4, 0.4] });
    const species = await grove.species(kind, CUBE, { model: CUBE, meshPixels: Infinity });
    const eid = grove.plant({ species });
    const diameter = 2 * Math.sqrt(3) * 16;
    const lightAt = (share: number) => {
      setSpecies(grove.world, species, { meshPixels: diameter / (1 + 0.25 * share) });
      return meanOf(grove.draw(), 0);
    };
    for (const opacity of [1, 0.5]) {
      grove.Billboard.opacity[eid] = opacity;
      const impostorOnly = lightAt(-1);
      expect(getImpostorStatistics(grove.world).meshes).toBe(0);
      for (const share of [0.2, 0.5, 0.8, 2]) expectWithin(lightAt(share) / impostorOnly, 1, 0.025);
      expect(getImpostorStatistics(grove.world).meshes).toBe(1);
    }
    // With the mesh left to the host, the impostor gives up just its share.
    grove.Billboard.opacity[eid] = 1;
    setSpecies(grove.world, species, { hostMesh: true });
    expectWithin(lightAt(0.25) / lightAt(-1), 0.75, 0.02);
    expect(lightAt(2)).toBe(0);
  });

  test('the ground does not cut off a wide foot', async () => {
    const grove = createGrove({ camera: { position: [0, 10, 17], target: [0, 0, 0], fovY: 0.3 } });
    const slab = { meshes: [box([-2, 0, -2], [2, 0.6, 2], [1, 1, 1])] };
    grove.plant({ species: await grove.species(kind, slab) });
    const alone = extentOf(grove.render(), /w/).count;
    grove.spawn({
      position: [0, 0, 0],
      size: 40,
      facing: 0,
      rotation: [-1, 0, 0, 1],
      color: [0, 1, 0],
      blend: Blend.Opaque,
    });
    expectWithin(extentOf(grove.render(), /w/).count / alone, 1, 0.02);
  });
});

test('layers of small leaves cover as much as a mesh as they do as an impostor, when antialiased', async () => {
  const random = createRandom(3);
  // Leaves of 4×4 texels, which cover 30%.
  const leaves = Array.from({ length: 64 * 64 }, () => random() < 0.3);
  const data = new Uint8Array(256 * 256 * 4).map((_, at) =>
    at % 4 < 3 || leaves[(at >> 12) * 64 + ((at >> 4) & 63)] ? 255 : 0,
  );
  // Four layers of 8×8 cards.
  const cards = Array.from({ length: 256 }, (_, card) => [card & 7, (card >> 3) & 7, card >> 6]);
  const corners = cards.flatMap(([x, y, z]) =>
    [0, 1, 2, 3].map((nth) => [(x + (nth & 1)) / 8, (y + (nth >> 1)) / 8, z]),
  );
  const crown = {
    positions: corners.flatMap(([x, y, z]) => [x * 2 - 1, y * 2 - 1, z / 50]),
    uvs: corners.flatMap(([x, y, z]) => [x + z * 0.27, y + z * 0.27]),
    indices: cards.flatMap((_, card) => [0, 1, 2, 2, 1, 3].map((corner) => card * 4 + corner)),
    texture: { width: 256, height: 256, data },
  };
  const model = { meshes: [crown] };
  const coverages = [];
  for (const kind of KINDS) {
    const grove = createGrove({ antialias: true, camera: { position: [0, 0, 20], orthoHeight: 4 } });
    grove.plant({ species: await grove.species(kind, model) });
    coverages.push(meanOf(grove.draw(), 0) * 4);
  }
  for (const coverage of coverages) expectWithin(coverage, 1 - 0.7 ** 4, 0.08);
});

test('a mesh whose centre is behind the camera still shows its branch', async () => {
  const grove = createGrove({ camera: { position: [3, 5.5, 0], target: [3.1, 7, 0], fovY: 1 } });
  grove.plant({ species: addSpecies(grove.world, { key: 'tree', model: BRANCHED }), static: true });
  expectColor(grove.color(), [1, 0, 0]);
});
