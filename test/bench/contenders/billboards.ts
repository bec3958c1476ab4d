import { addEntity, createWorld, removeEntity, type World } from 'bitecs';
import {
  addBillboards,
  addCamera,
  addImage,
  Blend,
  createBillboardSystem,
  createRenderSystem,
  EXTENSIONS,
  Facing,
  removeBillboards,
  setCamera,
  setupBillboards,
  touch,
} from 'bitecs-billboards';
import createREGL, { type Regl } from 'regl';
import type { Enter } from '../race.ts';
import { createRandom, FOV_Y, NEAR, type Scene, SKY, shuffledRange } from '../scenes/scene.ts';

export interface BillboardsOptions {
  /** The billboards get a random half of the ids, in a random order, as late in a long game. */
  scatteredIds?: boolean;
  /** The positions live in the game's own float32 component. */
  ownStores?: boolean;
  /** Leaves the scene's billboards for the caller to add. */
  empty?: boolean;
  /** Room for this many more entities. */
  spare?: number;
  /** Another world has lived on the page before, as after a change of level. */
  secondWorld?: boolean;
  /** A dead billboard's entity is moved to its successor's place, as the peer does with its slots. */
  pooled?: boolean;
  /** Another renderer, which brings the cameras and runs the tick. */
  join?: (world: World) => { regl: Regl; render: () => void };
}

function scatterFreeIds(world: World, count: number) {
  const ids = Array.from({ length: count * 2 }, () => addEntity(world));
  for (const index of shuffledRange(ids.length, createRandom(1)).subarray(count))
    removeEntity(world, ids[index]);
}

function createPositionStore(capacity: number) {
  const Position = {
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    z: new Float32Array(capacity),
  };
  return { component: Position, ...Position };
}

/** Sets a scene up as a game would. Races of other features can build on the world that this returns. */
export function createGame(canvas: HTMLCanvasElement, scene: Scene, options: BillboardsOptions = {}) {
  const { count, positions, sizes, rolls, facings, blends, images, moving, shots, far } = scene;
  if (options.secondWorld) createGame(document.createElement('canvas'), scene).drawFrame();
  const world = createWorld();
  const capacity = count * (options.scatteredIds ? 2 : 1) + shots.length + 2 + (options.spare ?? 0);
  const transform = options.ownStores ? createPositionStore(capacity) : undefined;
  const { Transform, Billboard, BlendMode } = setupBillboards(world, { capacity, transform });
  const { x, y, z } = transform ?? Transform;

  const host = options.join?.(world);
  const regl = host?.regl ?? createREGL({ canvas, extensions: EXTENSIONS, attributes: { antialias: false } });
  const cameras = (host ? [] : shots).map(({ viewport }) => {
    const camera = addEntity(world);
    addCamera(world, camera, { viewport, fovY: FOV_Y, near: NEAR, far });
    return camera;
  });
  const frames = images.kinds.map((image) => addImage(world, image));
  const shared = { facing: Facing[facings.kinds[0]], blend: Blend[blends.kinds[0]], frame: frames[0] };
  const ids = new Uint32Array(count);
  if (options.scatteredIds) scatterFreeIds(world, count);

  for (const [start, end] of [
    [0, moving],
    [moving, count],
  ]) {
    if (start === end || options.empty) continue;
    const added = addBillboards(world, end - start, {
      ...shared,
      positions: positions.subarray(start * 3, end * 3),
      sizes: sizes.subarray(start, end),
      rolls: rolls?.subarray(start, end),
      frames:
        frames.length > 1
          ? Uint32Array.from(images.of.subarray(start, end), (kind) => frames[kind])
          : undefined,
      static: scene.static && start >= moving,
    });
    ids.set(added, start);
  }
  if (facings.kinds.length > 1)
    ids.forEach((eid, slot) => (Billboard.facing[eid] = Facing[facings.kinds[facings.of[slot]]]));
  if (blends.kinds.length > 1)
    ids.forEach((eid, slot) => (BlendMode.mode[eid] = Blend[blends.kinds[blends.of[slot]]]));

  const BillboardSystem = createBillboardSystem(world);
  const RenderSystem = createRenderSystem(world, regl);
  const background = { color: [...SKY, 1] as [number, number, number, number], depth: 1 };

  function move() {
    for (let slot = 0; slot < moving; slot++) {
      const eid = ids[slot];
      x[eid] = positions[slot * 3];
      y[eid] = positions[slot * 3 + 1];
      z[eid] = positions[slot * 3 + 2];
    }
  }

  function replace(slots: Uint32Array) {
    const newPositions = new Float32Array(slots.length * 3);
    const newSizes = new Float32Array(slots.length);
    slots.forEach((slot, index) => {
      for (let axis = 0; axis < 3; axis++) newPositions[index * 3 + axis] = positions[slot * 3 + axis];
      newSizes[index] = sizes[slot];
    });
    const dead = slots.map((slot) => ids[slot]);
    removeBillboards(world, dead);
    const born = { ...shared, positions: newPositions, sizes: newSizes, static: scene.static };
    addBillboards(world, slots.length, born).forEach((eid, index) => (ids[slots[index]] = eid));
  }

  function reuse(slots: Uint32Array) {
    for (const slot of slots) {
      const eid = ids[slot];
      x[eid] = positions[slot * 3];
      y[eid] = positions[slot * 3 + 1];
      z[eid] = positions[slot * 3 + 2];
      if (scene.static) touch(world, eid);
    }
  }

  function tick() {
    move();
    if (scene.replaced.length > 0) (options.pooled ? reuse : replace)(scene.replaced);
    if (host) return;
    shots.forEach(({ position, target }, index) => setCamera(world, cameras[index], { position, target }));
    BillboardSystem(world);
  }

  function drawFrame() {
    tick();
    draw();
  }

  function draw() {
    if (host) return host.render();
    regl.poll();
    regl.clear(background);
    for (const camera of cameras) RenderSystem(world, { camera });
  }

  return { world, regl, ids, cameras, frames, tick, draw, drawFrame };
}

export const billboards =
  (options: BillboardsOptions): Enter =>
  (canvas, scene) =>
    createGame(canvas, scene, options).drawFrame;
