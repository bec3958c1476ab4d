import { addComponent, addEntity, entityExists, set } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { addAttachment, addCamera, createIdMap, getAttachmentStores, setCamera } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

function createGame(withIdMap = false) {
  const scene = createScene({ position: [0, 0, 50] });
  const { world, Transform, Billboard, BlendMode, Camera } = scene;
  const { Attachment } = getAttachmentStores(world);
  const components = [Transform, Billboard, BlendMode, Camera, Attachment];
  const ids = withIdMap ? createIdMap(world) : new Map<number, number>();
  return {
    ...scene,
    Attachment,
    ids,
    save: createSnapshotSerializer(world, components, new ArrayBuffer(1e4)),
    load: createSnapshotDeserializer(world, components, ids),
    stateOf: (eid: number) => [Attachment.parent[eid], Transform.x[eid], Transform.y[eid]],
  };
}

/** The unit's id is 2 + `before`. In a new world, 2 is the first that is free. */
function createSaved(before = 0) {
  const game = createGame();
  const others = Array.from({ length: before }, () => game.spawn({ position: [-9, 0, 0] }));
  const [unit, tag, icon] = [game.spawn({ position: [7, 0, 0] }), game.spawn(), game.spawn()];
  addAttachment(game.world, tag, { parent: unit, offset: [0, 2, 0] });
  addAttachment(game.world, icon, { parent: tag, offset: [0, 1, 0] });
  game.tick();
  return { ...game, others, unit, tag, icon };
}

describe.each([false, true])('with createIdMap: %s', (withIdMap) => {
  test.each([
    ['its own', 0, 0, 0],
    ["its child's", 1, 0, 0],
    ["nobody's", 5, 0, 0],
    ["an older stranger's", 0, 3, 0],
    ["a newer stranger's", 5, 0, 9],
  ])("a tag whose unit wasn't saved stays put, where the unit's id is now %s", (_, before, older, newer) => {
    const { save, tag, icon } = createSaved(before);
    const { spawn, load, ids, visible, stateOf } = createGame(withIdMap);
    for (let count = 0; count < older; count++) spawn();
    load(save([tag, icon]));
    for (let count = 0; count < newer; count++) spawn();
    expect(visible()).toContain(ids.get(tag));
    expect(stateOf(ids.get(tag)!)).toEqual([0, 7, 2]);
    expect(stateOf(ids.get(icon)!)).toEqual([ids.get(tag), 7, 3]);
  });

  test('it goes if it was to be removed with its unit', () => {
    const saved = createSaved();
    addAttachment(saved.world, saved.tag, { parent: saved.unit, removeWithParent: true });
    const { world, load, ids, tick } = createGame(withIdMap);
    load(saved.save([saved.tag]));
    tick();
    expect(entityExists(world, ids.get(saved.tag)!)).toBe(false);
  });

  test('a tag follows a unit that an earlier snapshot brought, and that has moved since', () => {
    const { save, unit, tag } = createSaved();
    const { spawn, load, ids, tick, stateOf, Transform } = createGame(withIdMap);
    spawn();
    load(save([unit]));
    tick();
    load(save([tag]));
    Transform.x[ids.get(unit)!] = 20;
    tick();
    expect(stateOf(ids.get(tag)!)).toEqual([ids.get(unit), 20, 2]);
  });

  test.each([false, true])('a loaded camera faces its head only if that was saved: %s', (savesHead) => {
    const saved = createSaved();
    const [head, eye] = [saved.unit, addEntity(saved.world)];
    const viewport = { width: 9, height: 9 };
    addCamera(saved.world, eye, { viewport, faceToward: head });
    const { world, spawn, load, ids, Camera } = createGame(withIdMap);
    expect(spawn()).toBe(head);
    load(saved.save(savesHead ? [eye, head] : [eye]));
    setCamera(world, ids.get(eye)!, { viewport });
    expect(Camera.faceToward[ids.get(eye)!]).toBe(savesHead ? ids.get(head) : 0);
  });
});

test("with createIdMap, a tag doesn't follow a loaded stranger that got its unit's id", () => {
  const { save, others, unit, tag } = createSaved(1);
  const { load, ids, tick, stateOf } = createGame(true);
  load(save([tag, ...others]));
  tick();
  expect(ids.get(others[0])).toBe(unit);
  expect(stateOf(ids.get(tag)!)).toEqual([0, 7, 2]);
});

test("createIdMap can lead a saved id to one of the game's own entities", () => {
  const { save, unit, tag } = createSaved();
  const { spawn, load, ids, tick, stateOf } = createGame(true);
  const player = spawn({ position: [30, 0, 0] });
  ids.set(unit, player);
  load(save([tag]));
  tick();
  expect(stateOf(ids.get(tag)!)).toEqual([player, 30, 2]);
});

test.each(['set()', 'a write'])(
  'a child made of bare components, attached by %s, is not taken for a loaded one',
  (way) => {
    const { world, spawn, tick, stateOf, Transform, Attachment } = createGame();
    const parent = spawn({ position: [4, 0, 0] });
    const child = addEntity(world, Transform, way === 'set()' ? set(Attachment, { parent }) : Attachment);
    if (way === 'set()') addComponent(world, child, set(Transform, { x: 1 }));
    else Attachment.parent[child] = parent;
    tick();
    expect(stateOf(child)).toEqual([parent, 4, 0]);
  },
);
