import { createWorld, type EntityId, type World } from 'bitecs';
import { getStores, setupBillboards } from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import { type Object3D, Vector3 } from 'three';
import { createCarousel } from './carousel.ts';
import { addClearing, addDiscs, type DrawFrame } from './scenery.ts';

function createFollowSystem(objects: Map<EntityId, Object3D>): (world: World) => World {
  const position = new Vector3();
  return (world) => {
    const { x, y, z } = getStores(world).Transform;
    for (const [eid, object] of objects) {
      object.getWorldPosition(position);
      x[eid] = position.x;
      y[eid] = position.y;
      z[eid] = position.z;
    }
    return world;
  };
}

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const { renderer, scene, camera, carousel, seats } = createCarousel(canvas);

  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  joinThree(world, { renderer, scene });

  addClearing(world);
  const balloons = addDiscs(world, { size: 1 });
  const FollowSystem = createFollowSystem(new Map(balloons.map((eid, nth) => [eid, seats[nth]])));

  return (seconds) => {
    carousel.rotation.y = seconds;
    FollowSystem(world);
    renderer.render(scene, camera);
  };
}
