import { createWorld, type EntityId, type World } from 'bitecs';
import { getStores, setupBillboards } from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import { Group, Mesh, Object3D, Vector3 } from 'three';
import { addDiscs, type DrawFrame } from './scenery.ts';
import { createThreeStage } from './three-stage.ts';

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
  const { renderer, scene, camera } = createThreeStage(canvas);
  const world = createWorld();
  setupBillboards(world, { capacity: 1000 });
  joinThree(world, { renderer, scene, Mesh });

  const wheel = new Group();
  scene.add(wheel);
  const objects = new Map<EntityId, Object3D>();
  addDiscs(world).forEach((eid, nth) => {
    const seat = new Object3D().translateX(nth * 2 - 2);
    wheel.add(seat);
    objects.set(eid, seat);
  });
  const FollowSystem = createFollowSystem(objects);

  return (seconds) => {
    wheel.rotation.z = seconds;
    FollowSystem(world);
    renderer.render(scene, camera);
  };
}
