import { createWorld, type EntityId } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addImage,
  addLabel,
  createIdMap,
  EXTENSIONS,
  removeBillboards,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, addSign, type DrawFrame, drawDisc } from './scenery.ts';
import { addViewers } from './viewer.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const game = createWorld();
  const stores = setupBillboards(game);
  addImage(game, drawDisc(), { key: 'disc' });
  const rings = addDiscs(game, { frame: addImage(game, drawDisc(0.6), { key: 'ring' }) });

  const serialize = createSnapshotSerializer(game, Object.values(stores), new ArrayBuffer(100_000));
  const save = (): ArrayBuffer => serialize(rings);

  // Images may come in any order.
  const world = createWorld();
  const components = Object.values(setupBillboards(world));
  addImage(world, drawDisc(0.6), { key: 'ring' });
  addImage(world, drawDisc(), { key: 'disc' });
  let loaded: EntityId[] = [];

  function load(bytes: ArrayBuffer): void {
    removeBillboards(world, loaded);
    const newIds = createSnapshotDeserializer(world, components, createIdMap(world))(bytes);
    loaded = [...newIds.values()];
  }

  const draw = addViewers([game, world], createREGL({ canvas, extensions: EXTENSIONS }), canvas);
  addSign(game, 'The game');
  const sign = addSign(world, '');
  let savedAt = -Infinity;

  return (seconds) => {
    rings.forEach((eid, nth) => (stores.Transform.y[eid] = Math.sin(seconds) * (nth - 1)));
    if (seconds >= savedAt + 2) {
      savedAt = seconds;
      load(save());
      addLabel(world, sign, { text: `Loaded: the save at ${Math.floor(seconds)} s` });
    }
    draw();
  };
}
