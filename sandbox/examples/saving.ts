import { createWorld, query } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { addImage, createIdMap, EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, drawDisc, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

function playAndSave(): ArrayBuffer {
  const world = createWorld();
  const stores = setupBillboards(world);
  addImage(world, drawDisc(), { key: 'disc' });
  addDiscs(world, { frame: addImage(world, drawDisc(0.6), { key: 'ring' }) });

  const serialize = createSnapshotSerializer(world, Object.values(stores), new ArrayBuffer(100_000));
  return serialize(Array.from(query(world, [stores.Billboard])));
}

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const stores = setupBillboards(world);
  const draw = addViewer(world, regl, canvas);

  addImage(world, drawDisc(0.6), { key: 'ring' });
  addImage(world, drawDisc(), { key: 'disc' });
  createSnapshotDeserializer(world, Object.values(stores), createIdMap(world))(playAndSave());

  return () => {
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
  };
}
