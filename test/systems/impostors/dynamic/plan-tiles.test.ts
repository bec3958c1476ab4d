import { addEntity } from 'bitecs';
import { addCamera, Blend, getVisible } from 'bitecs-billboards';
import { refreshSpecies, removeSpecies, setSpecies, setupImpostors } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { errorOf, nearestTile } from '../../../../systems/impostors/dynamic/capture-requests.ts';
import { getPlan } from '../../../../systems/impostors/dynamic/plan-tiles.ts';
import { PART_WIDTHS, RECORD } from '../../../../systems/view/record.ts';
import { CLUSTER_SIZE, clusterOf, firstFrameOf, TRAITS } from '../../../../systems/view/static-records.ts';
import { getView } from '../../../../systems/view/view.ts';
import { CUBE, createOrchard } from '../../../support/orchard.ts';
import { createRandom } from '../../../support/random.ts';

const DEGREE = Math.PI / 180;
const from = (degrees: number, distance = 30) => ({
  position: [distance * Math.sin(degrees * DEGREE), 0, distance * Math.cos(degrees * DEGREE)],
  target: [0, 0, 0],
});
const yaw = (degrees: number) => [0, Math.sin((degrees * DEGREE) / 2), 0, Math.cos((degrees * DEGREE) / 2)];

function cellOf({ world, camera }: ReturnType<typeof createOrchard>, eid: number) {
  const { quads, clusters, statics, frames } = getView(world, camera);
  const { grid } = getPlan(world).tiles;
  const index = quads.ids.subarray(0, quads.count).indexOf(eid);
  if (index >= 0) return grid[quads.parts.tile[index * PART_WIDTHS.tile]]!;
  const slot = statics.ids.indexOf(eid);
  const traits = clusters.records[clusters.ids.indexOf(clusterOf(slot)) * RECORD + TRAITS];
  return grid[frames[firstFrameOf(traits) + (slot % CLUSTER_SIZE)]]!;
}

/** The entity's yaw at which the cell is exact, for a camera on +z. */
const yawOf = ({ look }: { look: number[] }) => Math.round(-Math.atan2(look[0], look[2]) / DEGREE) + 0;

test('a cell is redrawn when the view has moved past the threshold in model space, and not before', () => {
  const orchard = createOrchard();
  const eid = orchard.plant({ species: orchard.species() });
  expect([0, 1.4, -1.4, 1.6, 1.6].map((degrees) => orchard.step(from(degrees)).refreshes)).toEqual([
    1, 0, 0, 1, 0,
  ]);
  // The entity turns with the camera.
  [, orchard.Transform.rotationY[eid], , orchard.Transform.rotationW[eid]] = yaw(90);
  expect(orchard.step(from(90)).refreshes).toBe(0);
});

test('a cell is redrawn when its size on screen changes class', () => {
  const orchard = createOrchard();
  const eid = orchard.plant({ species: orchard.species() });
  const pixelsAt = (distance: number) => orchard.step(from(0, distance)) && cellOf(orchard, eid).pixels;
  expect([30, 27, 15, 2000, 80].map(pixelsAt)).toEqual([64, 64, 128, 16, 32]);
});

test('cells are redrawn on request and for a new model', () => {
  const orchard = createOrchard();
  const species = orchard.species();
  orchard.plant({ species });
  orchard.step(from(0));
  refreshSpecies(orchard.world, species);
  expect([orchard.step().refreshes, orchard.step().refreshes]).toEqual([1, 0]);
  setSpecies(orchard.world, species, { model: CUBE });
  expect([orchard.step().refreshes, orchard.step().refreshes]).toEqual([1, 0]);
});

test('instances that are seen alike share a cell', () => {
  const orchard = createOrchard();
  const species = orchard.species();
  for (let nth = 0; nth < 900; nth++)
    orchard.plant({ species, position: [nth / 900, 0, 0], rotation: yaw((nth % 3) * 40) });
  expect(orchard.step(from(0, 200))).toMatchObject({ refreshes: 3, cells: 3 });
});

test('refreshes keep to the budget, worst first, and the rest show the nearest view meanwhile', () => {
  const orchard = createOrchard();
  setupImpostors(orchard.world, { refreshBudget: 1 });
  const species = orchard.species();
  const ids = [0, 10, 80, 30].map((degrees) => orchard.plant({ species, rotation: yaw(degrees) }));
  const shown = () => {
    expect(orchard.step(from(0)).refreshes).toBe(1);
    return ids.map((eid) => yawOf(cellOf(orchard, eid)));
  };
  expect([shown(), shown(), shown(), shown()]).toEqual([
    [0, 0, 0, 0],
    [0, 0, 80, 0],
    [0, 0, 80, 30],
    [0, 10, 80, 30],
  ]);
});

test('a model that changes every tick is redrawn for its small instances too', () => {
  const orchard = createOrchard();
  setupImpostors(orchard.world, { refreshBudget: 1 });
  const species = orchard.species();
  orchard.plant({ species, position: [0, 0, -20] });
  const far = orchard.plant({ species, position: [0, 0, -100], rotation: yaw(90) });
  for (let tick = 0; tick < 60; tick++) {
    refreshSpecies(orchard.world, species);
    orchard.step();
  }
  expect(yawOf(cellOf(orchard, far))).toBe(90);
  expect(cellOf(orchard, far).revision).toBeGreaterThan(50);
});

test('when cells run out it settles on the nearest views, and a new species still gets a picture', () => {
  const orchard = createOrchard();
  setupImpostors(orchard.world, { atlasSize: 256 });
  const species = orchard.species();
  const ids = Array.from({ length: 90 }, (_, nth) =>
    orchard.plant({ species, rotation: yaw(nth * 4 - 178) }),
  );
  for (let tick = 0; tick < 10; tick++) orchard.step(from(0));
  expect(orchard.step()).toMatchObject({ refreshes: 0, cells: 12 });
  ids.forEach((eid, nth) => {
    const off = Math.abs(yawOf(cellOf(orchard, eid)) - (nth * 4 - 178));
    expect(Math.min(off, 360 - off)).toBeLessThanOrEqual(24);
  });
  setupImpostors(orchard.world, { refreshBudget: 0 });
  const late = orchard.species();
  const eid = orchard.plant({ species: late });
  orchard.step();
  expect(cellOf(orchard, eid).species.id).toBe(late);
});

test('two cameras share one budget and keep their cells', () => {
  const orchard = createOrchard();
  setupImpostors(orchard.world, { refreshBudget: 1 });
  addCamera(orchard.world, addEntity(orchard.world), { ...from(90), viewport: { width: 500, height: 500 } });
  orchard.plant({ species: orchard.species() });
  expect([0, 1, 2].map(() => orchard.step(from(0)).refreshes)).toEqual([1, 1, 0]);
  expect(orchard.step().cells).toBe(2);
});

test.each([[Blend.Cutout], [Blend.Alpha, Blend.Multiply]])(
  'Static impostors keep their records, and only those in view get cells (blend %i)',
  (...blends) => {
    const orchard = createOrchard();
    const species = orchard.species();
    const plant = (x: number, degrees: number, nth: number) =>
      orchard.plant({
        species,
        position: [x, 0, 0],
        rotation: yaw(degrees),
        blend: blends[nth % blends.length],
        static: true,
      });
    const ids = [0, 40, 80].map((degrees, nth) => plant(0, degrees, nth));
    plant(130, 0, 0);
    expect(orchard.step(from(0, 100))).toMatchObject({ refreshes: 3, cells: 3 });
    expect(getView(orchard.world).quads.count).toBe(0);
    expect(ids.map((eid) => yawOf(cellOf(orchard, eid)))).toEqual([0, 40, 80]);
    orchard.step(from(20, 100));
    expect(ids.map((eid) => yawOf(cellOf(orchard, eid)))).toEqual([-20, 20, 60]);
  },
);

test('whatever happens, every entity has a cell of its own species, and no two cells overlap', () => {
  const random = createRandom(3);
  const orchard = createOrchard();
  const { world } = orchard;
  setupImpostors(world, { atlasSize: 256, refreshBudget: 5 });
  const all = [0, 1, 2, 3, 4].map(() => orchard.species());
  for (let nth = 0; nth < 200; nth++)
    orchard.plant({
      species: all[nth % 5],
      position: [random(-60, 60), 0, random(-60, 60)],
      rotation: yaw(random(0, 360)),
      static: nth % 3 === 0,
    });
  const { Impostor } = setupImpostors(world);
  for (let tick = 0; tick < 150; tick++) {
    if (tick % 7 === 0) refreshSpecies(world, all[tick % 4]);
    if (tick === 90) removeSpecies(world, all[4]);
    orchard.step(from(tick % 20 ? tick : random(0, 360), random(20, 150)));
    for (const eid of getVisible(world)) expect(cellOf(orchard, eid).species.id).toBe(Impostor.species[eid]);
    const { grid, bySpecies } = getPlan(world).tiles;
    for (const list of bySpecies.values()) {
      for (const cell of list)
        expect(grid.filter((occupant) => occupant === cell).length).toBe((cell.pixels / 16) ** 2);
      const angle = random(0, 7);
      const wish = Float64Array.of(Math.sin(angle), 0, Math.cos(angle), 0.02, 30);
      const least = Math.min(...list.map((cell) => errorOf(cell, wish, 0, 0.03)));
      expect(errorOf(nearestTile(list, wish, 0, 0.03), wish, 0, 0.03)).toBe(least);
    }
  }
});
