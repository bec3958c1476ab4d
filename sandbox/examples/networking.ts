import { addComponent, createWorld, type EntityId, observe, onAdd, query, type World } from 'bitecs';
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import {
  addImage,
  addLabel,
  EXTENSIONS,
  getStores,
  removeBillboards,
  setupBillboards,
} from 'bitecs-billboards';
import createREGL from 'regl';
import { addDiscs, addSign, type DrawFrame, drawDisc } from './scenery.ts';
import { addViewers } from './viewer.ts';

/** Tags the entities that the server sends. */
export const Networked = {};

type Packet = Record<'events' | 'whole' | 'changes', ArrayBuffer>;

interface Sender {
  /** For a client that joins, right after a `send`. */
  welcome(): ArrayBuffer;
  send(): Packet;
}

export function createSender(world: World, components: object[]): Sender {
  const buffer = new ArrayBuffer(1_000_000);
  const listIds = (): EntityId[] => Array.from(query(world, [Networked]));
  const serializeSnapshot = createSnapshotSerializer(world, [Networked, ...components], buffer);
  const serializeEvents = createObserverSerializer(world, Networked, components, { buffer });
  const serializeWhole = createSoASerializer(components, { buffer });
  const serializeChanges = createSoASerializer(components, { buffer, diff: true, epsilon: 0 });
  const fresh = new Set<EntityId>();
  for (const component of components) observe(world, onAdd(Networked, component), (eid) => fresh.add(eid));

  function send(): Packet {
    const ids = listIds();
    const whole = serializeWhole(ids.filter((eid) => fresh.has(eid)));
    fresh.clear();
    return { events: serializeEvents(), whole, changes: serializeChanges(ids) };
  }
  return { welcome: () => serializeSnapshot(listIds()), send };
}

/** The function that it gives applies a packet, and returns the map from the server's ids to ours. */
export function createReceiver(
  world: World,
  components: object[],
  welcome: ArrayBuffer,
): (packet: Packet) => Map<EntityId, EntityId> {
  const ourIds = createSnapshotDeserializer(world, [Networked, ...components])(welcome);
  const applyEvents = createObserverDeserializer(world, Networked, components);
  const applyWhole = createSoADeserializer(components);
  const applyChanges = createSoADeserializer(components, { diff: true });

  return function receive({ events, whole, changes }) {
    applyEvents(events, ourIds);
    applyWhole(whole, ourIds);
    applyChanges(changes, ourIds);
    return ourIds;
  };
}

/** Needs no GL and no DOM. It replaces its discs every second. */
function startServer(): Sender & { world: World; tick(seconds: number): void } {
  const world = createWorld();
  const { Transform } = setupBillboards(world);
  const frame = addImage(world, drawDisc(), { key: 'disc' });
  let discs: EntityId[] = [];
  let spawned = -Infinity;

  function tick(seconds: number): void {
    if (Math.floor(seconds) !== spawned) {
      spawned = Math.floor(seconds);
      removeBillboards(world, discs);
      discs = addDiscs(world, { frame, size: 1 });
      for (const eid of discs) addComponent(world, eid, Networked);
    }
    for (const eid of discs) Transform.y[eid] = 1.2 * Math.sin(seconds * 2 + Transform.x[eid]);
  }
  return { ...createSender(world, Object.values(getStores(world))), world, tick };
}

export function start(canvas: HTMLCanvasElement): DrawFrame {
  const regl = createREGL({ canvas, extensions: EXTENSIONS });
  const world = createWorld();
  const stores = setupBillboards(world);
  addImage(world, drawDisc(), { key: 'disc' });

  const server = startServer();
  const receive = createReceiver(world, Object.values(stores), server.welcome());

  const draw = addViewers([server.world, world], regl, canvas);
  addSign(server.world, 'Server');
  const sign = addSign(world, 'Client');
  let sentAt = -Infinity;

  return (seconds) => {
    server.tick(seconds);
    if (seconds >= sentAt + 0.25) {
      sentAt = seconds;
      const packet = server.send();
      receive(packet);
      const bytes = Object.values(packet).reduce((sum, part) => sum + part.byteLength, 0);
      addLabel(world, sign, { text: `Client: got ${bytes} bytes` });
    }
    draw();
  };
}
