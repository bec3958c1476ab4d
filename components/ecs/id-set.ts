import type { EntityId } from 'bitecs';
import { grown } from './grown.ts';

/** A set of entities, or of slots, that lists them by rising id, so that loops read the stores in order whatever the churn. */
export interface IdSet {
  bits: Int32Array;
  count: number;
  list: Int32Array;
  stale: boolean;
}

export const createIdSet = (): IdSet => ({
  bits: new Int32Array(0),
  count: 0,
  list: new Int32Array(0),
  stale: false,
});

export const isMember = ({ bits }: IdSet, eid: EntityId): boolean =>
  eid >> 5 < bits.length && (bits[eid >> 5] & (1 << (eid & 31))) !== 0;

export function setMember(set: IdSet, eid: EntityId, member: boolean): void {
  if (isMember(set, eid) === member) return;
  if (eid >> 5 >= set.bits.length) set.bits = grown(set.bits, (eid >> 5) + (eid >> 7) + 1);
  set.bits[eid >> 5] ^= 1 << (eid & 31);
  set.count += member ? 1 : -1;
  set.stale = true;
}

export function clearIdSet(set: IdSet): void {
  set.bits.fill(0);
  set.count = 0;
  set.stale = true;
}

/** A view that holds until the set's next listing after a change. */
export function listMembers(set: IdSet): Int32Array {
  if (!set.stale) return set.list;
  const { bits, count } = set;
  let { buffer } = set.list;
  if (buffer.byteLength < 4 * count || buffer.byteLength > 16 * count + 4096)
    buffer = new ArrayBuffer(4 * Math.ceil(count * 1.25));
  const list = new Int32Array(buffer, 0, count);
  for (let word = 0, listed = 0; listed < count; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
      list[listed++] = word * 32 + 31 - Math.clz32(rest & -rest);
  }
  set.list = list;
  set.stale = false;
  return list;
}
