import {
  $internal,
  And,
  addComponent,
  addEntity,
  commitRemovals,
  createWorld,
  entityExists,
  type InternalWorld,
  observe,
  onAdd,
  onRemove,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs';
import { setupBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { listMembers } from '../../../components/ecs/id-set.ts';
import { trackQuery } from '../../../components/ecs/tracked-query.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

test.each(['one component', 'two components'])(
  'a tracked query of %s hears what a bitecs observer hears',
  (name) => {
    const world = createWorld();
    setupBillboards(world, { capacity: 100 });
    const components = [{}, {}];
    const term = name === 'one component' ? components[0] : And(...components);
    const early = addEntity(world, ...components);
    const tracked = trackQuery(world, term);
    expect([...listMembers(tracked.members)]).toEqual([early]);

    const [ours, theirs]: number[][] = [[], []];
    tracked.onAdd.push((eid) => ours.push(eid));
    tracked.onRemove.push((eid) => ours.push(-eid));
    observe(world, onAdd(term), (eid) => theirs.push(eid));
    observe(world, onRemove(term), (eid) => theirs.push(-eid));
    const random = createRandom(3);
    for (let step = 0; step < 5000; step++) {
      const eid = Math.floor(random(1, 9));
      const component = components[Math.floor(random(0, 2))];
      const choice = random();
      if (!entityExists(world, eid)) addEntity(world);
      else if (choice < 0.6) addComponent(world, eid, component);
      else if (choice < 0.8) removeComponent(world, eid, component);
      else removeEntity(world, eid);
      // Until it commits, bitecs can report one removal twice.
      commitRemovals(world);
      expect([...listMembers(tracked.members)]).toEqual([...query(world, [term])].sort((a, b) => a - b));
    }
    expect(ours.length).toBeGreaterThan(500);
    expect(ours).toEqual(theirs);
  },
);

test("a tick leaves alone the query that the game is walking, and the game's queries see every billboard", () => {
  const { world, spawn, tick, Billboard } = createScene();
  const ids = [spawn(), spawn(), spawn()];
  const seen = [];
  for (const eid of query(world, [Billboard])) {
    seen.push(eid);
    removeEntity(world, eid);
    tick();
  }
  expect(seen).toEqual(ids);
  expect(query(world, [Billboard])).toEqual([]);
});

test('setting up and destroying again and again adds no queries to the world', () => {
  const world = createWorld();
  const [x, y, z] = [0, 1, 2].map(() => new Float32Array(9));
  const component = {};
  const counts = [0, 1, 2].map(() => {
    setupBillboards(world, { transform: { component, x, y, z } }).destroy();
    const { queries, notQueries, componentMap } = (world as InternalWorld)[$internal];
    return [queries.size, notQueries.size, componentMap.get(component)?.queries.size];
  });
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});
