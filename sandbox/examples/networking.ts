import { createWorld, query } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import { addImage, EXTENSIONS, setupBillboards } from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, type DrawFrame, drawDisc, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

interface Server {
  welcome: ArrayBuffer;
  tick(seconds: number): ArrayBuffer;
}

/** Needs no GL and no DOM. */
function startServer(): Server {
  const world = createWorld();
  const stores = setupBillboards(world, { capacity: 1000 });
  const { Transform, Billboard } = stores;
  const discs = addDiscs(world);
  const serializeMoves = createSoASerializer([Transform], { diff: true, buffer: new ArrayBuffer(100_000) });
  return {
    welcome: createSnapshotSerializer(world, Object.values(stores), new ArrayBuffer(100_000))(discs),
    tick(seconds) {
      for (const eid of query(world, [Billboard])) Transform.y[eid] = Math.sin(seconds) * Transform.x[eid];
      return serializeMoves(discs);
    },
  };
}

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const stores = setupBillboards(world, { capacity: 1000 });
  const draw = addViewer(world, regl, canvas);
  addImage(world, drawDisc());

  const server = startServer();
  const ourIds = createSnapshotDeserializer(world, Object.values(stores))(server.welcome);
  const applyMoves = createSoADeserializer([stores.Transform], { diff: true });

  return (seconds) => {
    applyMoves(server.tick(seconds), ourIds);
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
  };
}
