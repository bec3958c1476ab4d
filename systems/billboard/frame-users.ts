import type { EntityId } from 'bitecs';
import type { FrameId } from '../../components/resources/frames.ts';

/** Which frame each Static record shows, so that a frame which none shows can go without a search. */
export interface FrameUsers {
  byEntity: Uint32Array;
  counts: Map<FrameId, number>;
}

export const createFrameUsers = (capacity: number): FrameUsers => ({
  byEntity: new Uint32Array(capacity),
  counts: new Map(),
});

/** Frame 0 never changes, so it also stands for none. */
export function setUsedFrame({ byEntity, counts }: FrameUsers, eid: EntityId, frame: FrameId): void {
  const old = byEntity[eid];
  if (old === frame) return;
  byEntity[eid] = frame;
  if (frame !== 0) counts.set(frame, (counts.get(frame) ?? 0) + 1);
  if (old === 0) return;
  const left = (counts.get(old) as number) - 1;
  if (left > 0) counts.set(old, left);
  else counts.delete(old);
}

export function findUsers({ byEntity, counts }: FrameUsers, frames: Set<FrameId>): EntityId[] {
  const users: EntityId[] = [];
  let total = 0;
  for (const frame of frames) if (frame !== 0) total += counts.get(frame) ?? 0;
  // Neighbouring ids mostly show one frame, which spares most look-ups.
  for (let eid = 1, last = 0, isWanted = false; users.length < total; eid++) {
    if (byEntity[eid] !== last) isWanted = (last = byEntity[eid]) !== 0 && frames.has(last);
    if (isWanted) users.push(eid);
  }
  return users;
}
