import {
  addImpostors,
  addSpecies,
  type BakeSources,
  bakeModel,
  loadBake,
  removeSpecies,
  saveBake,
} from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { createStage } from '../support/stage.ts';
import { createDamage, createTally } from './damage.ts';
import { MODEL } from './feature-calls.ts';
import { fuzzSheet } from './fuzz-sheet.ts';
import { LENGTH, LONG_ENOUGH, SEED } from './length.ts';

const STARLING = `<TextureAtlas imagePath="sheet.png" scale="1">
  <SubTexture name="a" x="0" y="0" width="4" height="6" frameX="-1" frameY="-2" frameWidth="8" frameHeight="8" pivotX="4" pivotY="8"/>
  <SubTexture name="b" x="6" y="0" width="5" height="3" rotated="true"/>
</TextureAtlas>`;

test('a spoiled XML sheet is read, or refused clearly with no frame added', LONG_ENOUGH, () =>
  fuzzSheet('xml', STARLING),
);

test('a spoiled bake is refused clearly, or draws with no GL error', LONG_ENOUGH, async () => {
  const stage = createStage({ pixels: 8 });
  const { world } = stage;
  const bake = await bakeModel(stage.regl, MODEL, { size: 64, grid: 3 });
  const { png, json } = await saveBake(bake);
  const pngBytes = new Uint8Array(await png.arrayBuffer());
  const species = addSpecies(world, { key: 'tree', bake });
  addImpostors(world, 1, { species, position: [0, -2, -5] });
  const intact = stage.draw();
  removeSpecies(world, species);
  const damage = createDamage(SEED);
  const { tally, attempt } = createTally();

  async function load(changes: string, files: BakeSources) {
    let added = false;
    await attempt(changes, async () => {
      added = addSpecies(world, { key: 'tree', bake: await loadBake(files) }) === species;
    });
    if (!added) return undefined;
    const picture = stage.draw();
    removeSpecies(world, species);
    return picture;
  }

  for (let round = 0; round < 40 * LENGTH; round++) {
    const { windows, means, ...head } = JSON.parse(json);
    // The two long lists would otherwise take nearly every hit.
    const spoiled = damage.json(round % 2 ? head : { ...head, windows, means });
    const text = round % 2 ? JSON.stringify({ ...JSON.parse(spoiled.text), windows, means }) : spoiled.text;
    await load(spoiled.changes, { png, json: new Blob([text]) });
    const picture = await load(`PNG, round ${round}`, {
      png: new Blob([damage.bytes(pngBytes)]),
      json: new Blob([json]),
    });
    if (picture) expect(picture).toEqual(intact);
  }
  expect(await load('none', { png, json: new Blob([json]) })).toEqual(intact);
  expect(tally.unclear).toEqual({});
  expect(tally.refused).toBeGreaterThan(40);
});
