import { createWorld } from 'bitecs';
import { addLabel, setupBillboards, wrapContext } from 'bitecs-billboards';
import { addDiscs, addSign, NIGHT } from './scenery.ts';
import { addViewer } from './viewer.ts';

self.onmessage = ({ data: canvas }: MessageEvent<OffscreenCanvas>) => {
  const regl = wrapContext(canvas.getContext('webgl2') as WebGL2RenderingContext);
  const world = createWorld();
  const { Transform } = setupBillboards(world, { capacity: 1000 });
  const wheel = [0, 1, 2, 3].flatMap(() => addDiscs(world, { size: 0.8 }));
  const sign = addSign(world, 'Click to block the page', { position: [0, 0, 0] });
  const draw = addViewer(world, regl, canvas);
  self.onmessage = ({ data: text }: MessageEvent<string>) => addLabel(world, sign, { text });

  requestAnimationFrame(function drawFrame(time) {
    wheel.forEach((eid, nth) => {
      const angle = time / 1000 + (nth / wheel.length) * Math.PI * 2;
      Transform.x[eid] = 3.5 * Math.sin(angle);
      Transform.y[eid] = 2.2 * Math.cos(angle);
    });
    regl.clear({ color: NIGHT, depth: 1 });
    draw();
    requestAnimationFrame(drawFrame);
  });
};
