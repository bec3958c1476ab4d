import {
  addComponent,
  addEntity,
  createRelation,
  getAllEntities,
  observe,
  onAdd,
  onRemove,
  removeEntity,
  withAutoRemoveSubject,
} from 'bitecs';
import {
  addAttachment,
  addBillboard,
  addFade,
  addMarker,
  createFadeSystem,
  getMarkerStores,
  removeBillboards,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

type Scene = ReturnType<typeof createScene>;

const WAYS: Record<string, (scene: Scene, ids: number[]) => void> = {
  removeBillboards: ({ world }, ids) => removeBillboards(world, ids),
  FadeSystem({ world }, ids) {
    addFade(world, ids, { to: 0, remove: true });
    createFadeSystem(world, { delta: () => 1 })(world);
  },
  "a parent's removal"({ world, spawn, tick, Transform }, ids) {
    const parent = spawn();
    for (const eid of ids)
      addAttachment(world, eid, { parent, offset: [Transform.x[eid], 0, 0], removeWithParent: true });
    tick();
    removeEntity(world, parent);
    tick();
  },
};

describe.each(Object.keys(WAYS))('%s', (way) => {
  // Each list has the leader of each enemy, by place. A leader takes its followers along.
  test.for([[[-1, -1, 0]], [[2, -1, -1]], [[-1, 0, 0, 0]], [[-1, 0, 1, 1, -1, 4]]])(
    'spares the loot that observers spawn while relations take enemies along (%j)',
    ([leaders]) => {
      const scene = createScene({ position: [0, 0, 10] });
      const { world, spawn, visible, camera, Transform } = scene;
      const [Enemy, Follows] = [{}, createRelation(withAutoRemoveSubject)];
      const enemies = leaders.map((_, nth) => spawn({ position: [nth / 8, 0, 0] }));
      for (const [nth, eid] of enemies.entries()) {
        addComponent(world, eid, Enemy);
        if (leaders[nth] >= 0) addComponent(world, eid, Follows(enemies[leaders[nth]]));
      }
      observe(world, onRemove(Enemy), (eid) => {
        for (const y of [1, 2]) spawn({ position: [Transform.x[eid], y, 0] });
      });
      WAYS[way](scene, enemies);
      expect(
        visible()
          .map((eid) => `${Transform.x[eid]} ${Transform.y[eid]}`)
          .sort(),
      ).toEqual(leaders.flatMap((_, nth) => [`${nth / 8} 1`, `${nth / 8} 2`]).sort());
      expect(new Set(getAllEntities(world))).toEqual(new Set([camera, ...visible()]));
    },
  );
});

test('a list that is added to spares the stranger who gets one of its ids on the way', () => {
  const { world, spawn } = createScene();
  const { Marker } = getMarkerStores(world);
  const [first, second] = [spawn(), spawn()];
  observe(world, onAdd(Marker), () => {
    removeEntity(world, second);
    expect(spawn()).toBe(second);
  });
  addMarker(world, [first, second], { minPixels: 5 });
  expect([Marker.minPixels[first], Marker.minPixels[second]]).toEqual([5, 0]);
});

test("what an observer adds to an entity that is being removed doesn't haunt the id's next owner", () => {
  const { world, spawn, visible, Billboard } = createScene({ position: [0, 0, 10] });
  const FadeSystem = createFadeSystem(world, { delta: () => 0.5 });
  const Enemy = {};
  const eid = addEntity(world, Enemy);
  observe(world, onRemove(Enemy), (gone) => {
    addBillboard(world, gone);
    addFade(world, gone, { to: 0 });
  });
  removeEntity(world, eid);
  expect(visible()).toEqual([]);
  expect(spawn()).toBe(eid);
  FadeSystem(world);
  expect([visible(), Billboard.opacity[eid]]).toEqual([[eid], 1]);
});
