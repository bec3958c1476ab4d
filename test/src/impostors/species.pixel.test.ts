import { addEntity, createWorld, removeEntity } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addCamera,
  createBillboardSystem,
  createRenderSystem,
  getStores,
  setCamera,
  setupBillboards,
} from 'bitecs-billboards';
import {
  addImpostor,
  addSpecies,
  removeSpecies,
  setSpecies,
  setupImpostors,
} from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { box } from '../../impostor-quality/shapes.ts';
import { BRANCHED, createGrove, extentOf, KINDS } from '../../support/grove.ts';
import { shareThatDiffers } from '../../support/stage.ts';
import { clear, createGameContext, joinGame, loseAndRestore, readBytes } from '../hosts/game-context.ts';

const camera = { position: [0, 12, 40], target: [0, 5, 0], fovY: 0.9 };

/** Two of each kind, one of them Static. */
async function createPlanted() {
  const grove = createGrove({ camera });
  for (const [nth, kind] of KINDS.entries()) {
    const species = await grove.species(kind);
    grove.plant({ species, position: [nth * 11 - 12, -6, 0], rotation: [0, 0.3, 0, 1] });
    grove.plant({ species, position: [nth * 11 - 12, 8, 0], rotation: [0, 1, 0, 0.2], static: true });
  }
  return grove;
}

test('after the context is lost and restored, sprites and impostors are the same pixels', async () => {
  const grove = await createPlanted();
  for (const x of [-10, 0, 10]) grove.spawn({ position: [x, 5, 5], size: 3, color: [0, 1, 0], opacity: 0.6 });
  const before = grove.draw();
  expect(extentOf(grove.letters(before), /r/).count).toBeGreaterThan(30);
  await loseAndRestore(grove.regl._gl, () => grove.RenderSystem(grove.BillboardSystem(grove.world)));
  expect(shareThatDiffers(grove.draw(), before)).toBe(0);
});

test.for(['before', 'after'])(
  'a snapshot gives the same picture, with species added %s it in another order',
  async (when) => {
    const played = await createPlanted();
    const fresh = createGrove();
    for (let count = 0; count < 7; count++) addEntity(fresh.world);
    removeEntity(fresh.world, fresh.camera);
    const addAll = async () => {
      for (const kind of KINDS.toReversed()) await fresh.species(kind);
    };
    if (when === 'before') await addAll();
    const componentsOf = ({ world }: typeof fresh) => [
      ...Object.values(getStores(world)),
      setupImpostors(world).Impostor,
    ];
    const snapshot = createSnapshotSerializer(played.world, componentsOf(played), new ArrayBuffer(50_000))();
    const ids = createSnapshotDeserializer(fresh.world, componentsOf(fresh))(snapshot);
    setCamera(fresh.world, ids.get(played.camera)!, { viewport: fresh.canvas });
    if (when === 'after') {
      expect(extentOf(fresh.render()).count).toBe(0);
      await addAll();
    }
    expect(extentOf(fresh.render()).count).toBeGreaterThan(200);
    expect(shareThatDiffers(fresh.draw(), played.draw(), 1)).toBe(0);
  },
);

test('changing and removing species, and destroying the world, free their GL objects', async () => {
  const { regl, canvas, bake } = createGrove();
  const baked = await bake(BRANCHED);
  const count = () =>
    ['bufferCount', 'elementsCount', 'textureCount', 'framebufferCount', 'renderbufferCount'].map(
      (name) => (regl.stats as unknown as Record<string, number>)[name],
    );
  const empty = count();

  const world = createWorld();
  const { destroy } = setupBillboards(world, { capacity: 10 });
  setupImpostors(world, { atlasSize: 256 });
  addCamera(world, addEntity(world), { ...camera, viewport: canvas });
  const [BillboardSystem, RenderSystem] = [createBillboardSystem(world), createRenderSystem(world, regl)];
  const kinds = [{ bake: baked }, { model: BRANCHED }, { model: BRANCHED, meshPixels: 0 }];
  const entities = kinds.map(() => addEntity(world));
  const counts = [0, 1, 2].map(() => {
    const ids = kinds.map((options, nth) => addSpecies(world, { key: `${nth}`, ...options }));
    ids.forEach((species, nth) => addImpostor(world, entities[nth], { species }));
    RenderSystem(BillboardSystem(world));
    for (const species of ids) setSpecies(world, species, { model: BRANCHED });
    RenderSystem(BillboardSystem(world));
    for (const species of ids) removeSpecies(world, species);
    RenderSystem(BillboardSystem(world));
    return count();
  });
  expect(counts[2]).toEqual(counts[0]);
  destroy();
  expect(count()).toEqual(empty);
});

test.for(KINDS)("a %s one draws on the game's own context, and leaves its state as it was", async (kind) => {
  const model = { meshes: [box([-1, -1, -1], [1, 1, 1], [0, 1, 0])] };
  const bake = await createGrove().bake(model, { grid: 4, size: 64 });
  const gl = createGameContext();
  const { world, draw } = joinGame(gl);
  const species = addSpecies(world, {
    key: 'cube',
    model,
    bake,
    dynamic: kind === 'dynamic',
    meshPixels: kind === 'mesh' ? 0 : Infinity,
  });
  addImpostor(world, addEntity(world), { species, position: [0, 0, -4] });
  gl.viewport(1, 2, 3, 4);
  for (let frame = 0; frame < 2; frame++) {
    clear(gl);
    draw();
    const [red, green] = readBytes(gl).subarray((8 * 16 + 8) * 4);
    expect([red, green > 128]).toEqual([0, true]);
    expect([gl.getParameter(gl.FRAMEBUFFER_BINDING), [...gl.getParameter(gl.VIEWPORT)]]).toEqual([
      null,
      [1, 2, 3, 4],
    ]);
  }
});
