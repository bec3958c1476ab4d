import {
  addComponent,
  addEntity,
  createWorld,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs';
import { addBillboard, addMarker, Blend, Facing, getMarkerStores, setupBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createReceiver, createSender, Networked } from '../../sandbox/examples/networking.ts';
import { createRandom } from '../support/random.ts';
import { rowOf } from '../support/snapshot.ts';

function createSide() {
  const world = createWorld();
  const stores = { ...setupBillboards(world, { capacity: 100 }), ...getMarkerStores(world) };
  const components = Object.values(stores);
  const read = (eid: number) =>
    components.map((store) => [hasComponent(world, eid, store), rowOf(store, eid)]);
  return { ...stores, world, components, read };
}

function connect() {
  const server = createSide();
  const sender = createSender(server.world, server.components);
  function join() {
    const client = createSide();
    // So that the two sides' ids differ.
    addEntity(client.world);
    return { ...client, receive: createReceiver(client.world, client.components, sender.welcome()) };
  }
  function spawn(options: Parameters<typeof addBillboard>[2]) {
    const eid = addEntity(server.world, Networked);
    addBillboard(server.world, eid, options);
    return eid;
  }
  return { server, sender, join, spawn };
}

test('a new billboard arrives with its zeros, and so does one like it that gets the same id', () => {
  const { server, sender, join, spawn } = connect();
  const { receive, Billboard, BlendMode } = join();
  for (let round = 0; round < 2; round++) {
    const eid = spawn({ color: [1, 0, 0], size: 3, blend: Blend.Opaque, facing: Facing.None });
    const ours = receive(sender.send()).get(eid)!;
    expect(eid).toBe(1);
    expect(rowOf(Billboard, ours)).toMatchObject({
      red: 1,
      green: 0,
      blue: 0,
      height: 3,
      facing: Facing.None,
    });
    expect(BlendMode.mode[ours]).toBe(Blend.Opaque);
    removeEntity(server.world, eid);
  }
});

test('clients mirror the server through spawns, removals and tiny moves, whenever they join', () => {
  const { server, sender, join, spawn } = connect();
  const { world, Transform, Marker } = server;
  const random = createRandom(5);
  const bit = () => Math.round(random());
  const clients = [join()];
  for (let tick = 0; tick < 150; tick++) {
    for (let call = 0; call < 8; call++) {
      const ids = query(world, [Networked]);
      const [eid, choice] = [ids[Math.floor(random(0, ids.length))], random()];
      if (ids.length < 6) spawn({ color: [bit(), bit(), bit()], opacity: bit(), static: random() < 0.5 });
      else if (choice < 0.2) removeEntity(world, eid);
      else if (choice < 0.4) addMarker(world, eid, { maxPixels: 20 * bit() });
      else if (choice < 0.5) addComponent(world, eid, Marker);
      else if (choice < 0.8) removeComponent(world, eid, Marker);
      else Transform.x[eid] += 1e-6;
    }
    const packet = sender.send();
    const ids = Array.from(query(world, [Networked]));
    for (const client of clients) {
      const ourIds = client.receive(packet);
      expect(query(client.world, [client.Billboard])).toHaveLength(ids.length);
      expect(ids.map((eid) => client.read(ourIds.get(eid)!))).toEqual(ids.map(server.read));
    }
    if (tick % 60 === 20) clients.push(join());
  }
});
