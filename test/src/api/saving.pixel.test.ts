import { addEntity, query, removeEntity } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { Blend, Facing, getStores, setCamera } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createRandom } from '../../support/random.ts';
import { createStage, type Stage, shareThatDiffers } from '../../support/stage.ts';

const buffer = () => new ArrayBuffer(200_000);
const componentsOf = (stage: Stage) => Object.values(getStores(stage.world));

/** Half of them have no key, and go by their pixels. */
const loadImages = (stage: Stage, order: number[]) =>
  order.map((nth) =>
    stage.image(
      4 + nth,
      4,
      (x, y) => [x * 30, y * 60, nth * 80, 255],
      nth % 2 ? { key: `image ${nth}` } : {},
    ),
  );

function createPlayed() {
  const stage = createStage({
    pixels: 48,
    background: [0.3, 0.3, 0.3],
    camera: { position: [1, 2, 3], target: [0, 0, -8] },
  });
  const frames = loadImages(stage, [0, 1, 2, 3]);
  const random = createRandom(6);
  const blends = Object.values(Blend);
  const facings = Object.values(Facing);
  for (let nth = 0; nth < 120; nth++) {
    stage.spawn({
      position: [random() * 16 - 8, random() * 16 - 8, random() * -4 - 6],
      size: 1 + random() * 2,
      roll: random(),
      axis: [random(), 1, 0],
      opacity: 0.5 + random() / 2,
      frame: frames[nth % 4],
      blend: blends[nth % blends.length],
      facing: facings[nth % facings.length],
      static: nth % 5 === 0,
    });
  }
  return stage;
}

function createFresh() {
  const stage = createStage({ pixels: 48, background: [0.3, 0.3, 0.3] });
  for (let count = 0; count < 7; count++) addEntity(stage.world);
  removeEntity(stage.world, stage.camera);
  return stage;
}

/** An image at another place in the atlas can round to the next byte when it is filtered. */
const expectSamePicture = (a: Stage, b: Stage) => expect(shareThatDiffers(a.draw(), b.draw(), 1)).toBe(0);

function load(fresh: Stage, played: Stage) {
  const snapshot = createSnapshotSerializer(played.world, componentsOf(played), buffer())();
  const ids = createSnapshotDeserializer(fresh.world, componentsOf(fresh))(snapshot);
  setCamera(fresh.world, ids.get(played.camera)!, { viewport: fresh.canvas });
  return ids;
}

test.for(['before', 'after'])('a snapshot gives the same picture, with images loaded %s it', (when) => {
  const [played, fresh] = [createPlayed(), createFresh()];
  if (when === 'before') loadImages(fresh, [3, 1, 2, 0]);
  const ids = load(fresh, played);
  expect(ids.get(50)).not.toBe(50);
  if (when === 'after') {
    expect(shareThatDiffers(fresh.draw(), played.draw())).toBeGreaterThan(0.2);
    loadImages(fresh, [2, 0, 3, 1]);
  }
  expectSamePicture(fresh, played);
});

test.for([false, true])('SoA packets keep a copy in step (diff: %s)', (diff) => {
  const [played, fresh] = [createPlayed(), createFresh()];
  loadImages(fresh, [3, 2, 1, 0]);
  const ids = load(fresh, played);
  const serialize = createSoASerializer(componentsOf(played), { diff, buffer: buffer() });
  const deserialize = createSoADeserializer(componentsOf(fresh), { diff });
  const moving = query(played.world, [played.Billboard]).filter((eid) => (eid - 2) % 5 !== 0);
  for (let tick = 0; tick < 3; tick++) {
    const before = fresh.draw();
    for (const eid of moving) {
      played.Transform.x[eid] += 0.5;
      played.Billboard.frame[eid] = played.Billboard.frame[(eid % 100) + 2];
    }
    deserialize(serialize(Array.from(moving)), ids);
    expect(shareThatDiffers(fresh.draw(), before)).toBeGreaterThan(0.1);
    expectSamePicture(fresh, played);
  }
});

test('a camera still faces its head when both have new ids', () => {
  const [played, fresh] = [createPlayed(), createFresh()];
  const head = played.spawn({ position: [9, 0, 0] });
  setCamera(played.world, played.camera, { faceToward: head });
  const ids = load(fresh, played);
  expect(fresh.Camera.faceToward[ids.get(played.camera)!]).toBe(ids.get(head));
});
