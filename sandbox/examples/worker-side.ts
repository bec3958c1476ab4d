import { createWorld } from 'bitecs';
import { setupBillboards, wrapContext } from 'bitecs-billboards';
import { addDiscs, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

self.onmessage = ({ data: canvas }: MessageEvent<OffscreenCanvas>) => {
  const regl = wrapContext(canvas.getContext('webgl2') as WebGL2RenderingContext);
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  const [, green] = addDiscs(world);
  const draw = addViewer(world, regl, canvas);

  self.onmessage = ({ data: seconds }: MessageEvent<number>) => {
    Transform.y[green] = Math.sin(seconds);
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
    self.postMessage('drawn');
  };
};
