import { createWorld } from 'bitecs';
import { setupBillboards } from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three';
import { addDiscs, type DrawFrame } from './scenery.ts';
import { createThreeStage } from './three-stage.ts';

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const { renderer, scene, camera } = createThreeStage(canvas);
  const beam = new Mesh(new BoxGeometry(7, 0.5, 0.2), new MeshBasicMaterial({ color: 'yellow' }));
  scene.add(beam);

  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  joinThree(world, { renderer, scene, Mesh });
  addDiscs(world);

  return (seconds) => {
    beam.rotation.y = 0.4 * Math.cos(seconds);
    renderer.render(scene, camera);
  };
}
