import type { EntityId, World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { type IdSet, listMembers } from '../../components/ecs/id-set.ts';
import type { FlipbookStore } from '../../components/flipbook.ts';
import { getClipTable, shapeOf } from '../../components/resources/clips.ts';
import {
  areAlike,
  type Frame,
  type FrameId,
  getFrameTable,
  type Shape,
} from '../../components/resources/frames.ts';
import { getById } from '../../components/resources/id-lookup.ts';
import { getStores } from '../../components/stores.ts';

interface FrameChanger {
  /** Takes a frame of a clip. */
  showFrame: (eid: EntityId, id: FrameId) => void;
  hide: (eid: EntityId) => void;
}

/** An id with its bits flipped names no image, and still tells which frame the billboard's size is for. */
const flipped = (id: FrameId): FrameId => ~id >>> 0;

/** Frames may differ in size and pivot. The billboard follows, so that a pixel of the art keeps its size. */
export function createFrameChanger(world: World, Flipbook: FlipbookStore, members: IdSet): FrameChanger {
  const { frame, width, height, pivotX, pivotY } = getStores(world).Billboard;
  const { byId, watchers } = getFrameTable(world);
  const clips = getClipTable(world);
  const entityFlags = getEntityFlags(world);
  const findShape = (id: FrameId): Shape | undefined => getById(clips.shapes, id) ?? byId.get(id);

  function refit(eid: EntityId, from: Shape, to: Shape, scale = 1): void {
    width[eid] *= (scale * to.width) / from.width;
    height[eid] *= (scale * to.height) / from.height;
    pivotX[eid] += to.pivot[0] - from.pivot[0];
    pivotY[eid] += to.pivot[1] - from.pivot[1];
    touchIfStatic(entityFlags, eid);
  }

  /** The first image brings its aspect and pivot, unless the billboard has been given its own. */
  function fitFirst(eid: EntityId, to: Shape): void {
    if (width[eid] === height[eid]) width[eid] *= to.width / to.height;
    if (pivotX[eid] === 0.5 && pivotY[eid] === 0.5) [pivotX[eid], pivotY[eid]] = to.pivot;
    touchIfStatic(entityFlags, eid);
  }

  function showFrame(eid: EntityId, id: FrameId): void {
    const old = frame[eid];
    const from = findShape(old) ?? findShape(flipped(old));
    const to = findShape(id) as Shape;
    frame[eid] = id;
    if (old === 0 || old === flipped(0)) fitFirst(eid, to);
    else if (from && !areAlike(from, to)) refit(eid, from, to);
  }

  function hide(eid: EntityId): void {
    if (byId.has(frame[eid])) frame[eid] = flipped(frame[eid]);
  }

  /** When a frame changes shape, each clip's first frame keeps its height. So sharper art makes nothing larger. */
  function followShape(changed: Frame): void {
    const old = getById(clips.shapes, changed.id);
    if (!old || areAlike(old, changed)) return;
    for (const eid of listMembers(members)) {
      const isFirst = getById(clips.byId, Flipbook.clip[eid])?.forward.frames[0] === changed.id;
      const isShown = frame[eid] === changed.id || frame[eid] === flipped(changed.id);
      if (isFirst || isShown)
        refit(eid, old, isShown ? changed : old, isFirst ? old.height / changed.height : 1);
    }
    Object.assign(old, shapeOf(changed));
    clips.revision++;
  }

  watchers.push(followShape);
  return { showFrame, hide };
}
