import type { EntityId } from 'bitecs';
import { type BillboardStore, createBillboardStore, usesAxis } from '../../components/billboard.ts';
import { FIRST_FEATURE } from '../../components/roster.ts';
import { createTransformStore, type TransformStore } from '../../components/transform.ts';
import type { Scene } from '../billboard/place.ts';
import { HIDDEN, writesDepth } from '../billboard/quads.ts';
import type { Region, Split } from './regions.ts';

export const MIXED = HIDDEN;
/** Past this many, the billboards of a new kind are clustered together and never share a rotation. */
const MAX_KINDS = 96;
/** Scattered axes would otherwise use up the kinds. */
const MAX_KINDS_FOR_NEW_AXIS = 48;

/** Static billboards that turn alike, show to the same cameras and are of about one size. Each has its own clusters. */
export interface Kind {
  /** Its row in `Kinds.stores`, or −1 if its members can't share a rotation. */
  row: number;
  features: number;
  biased: boolean;
  /** The draw group of all members, or MIXED. Kinds that write depth are never mixed. */
  group: number;
  firstReach: number;
  /** The farthest that any member's corner lies from its position. */
  reach: number;
  /** The same, across only, which is all that turning about an axis moves. */
  swing: number;
  /** The distance past which every member is hidden. */
  range: number;
  regions: Region[];
  root?: Region | Split;
}

export interface Kinds {
  list: Kind[];
  /** A row of facing, axis and layers per kind, so that `orient` can turn a cluster as it would a billboard. */
  stores: { Billboard: BillboardStore; Transform: TransformStore };
  last?: Kind;
}

export function createKinds(): Kinds {
  return {
    list: [],
    stores: { Billboard: createBillboardStore(MAX_KINDS), Transform: createTransformStore(MAX_KINDS) },
  };
}

/** What `kindOf` needs to know about a billboard besides its stores. */
export interface Measure {
  group: number;
  reach: number;
  swing: number;
  range: number;
  /** Whether all its features allow a shared rotation. */
  steady: boolean;
}

function matches(
  kinds: Kinds,
  kind: Kind,
  eid: EntityId,
  measure: Measure,
  { stores, traits }: Scene,
): boolean {
  if (kind.row < 0)
    return !measure.steady && kind.features === (traits[eid] & -FIRST_FEATURE) && isNear(kind, measure);
  const { row } = kind;
  const own = stores.Billboard;
  const shared = kinds.stores.Billboard;
  return (
    shared.facing[row] === own.facing[eid] &&
    shared.layers[row] === own.layers[eid] &&
    measure.steady &&
    kind.features === (traits[eid] & -FIRST_FEATURE) &&
    kind.biased === (stores.BlendMode.sortBias[eid] !== 0) &&
    (kind.group === measure.group || !(writesDepth(kind.group) || writesDepth(measure.group))) &&
    isNear(kind, measure) &&
    (!usesAxis(own.facing[eid]) ||
      (shared.axisX[row] === own.axisX[eid] &&
        shared.axisY[row] === own.axisY[eid] &&
        shared.axisZ[row] === own.axisZ[eid]))
  );
}

/** One giant among small billboards would make all their clusters look near. */
const isNear = ({ firstReach }: Kind, { reach }: Measure): boolean =>
  reach <= firstReach * 6 && reach * 6 >= firstReach;

/** Finds or makes the billboard's kind, and widens the kind's bounds to hold it. */
export function kindOf(
  kinds: Kinds,
  eid: EntityId,
  measure: Measure,
  scene: Scene,
  likely = kinds.last,
): Kind {
  const kind =
    likely && matches(kinds, likely, eid, measure, scene) ? likely : findKind(kinds, eid, measure, scene);
  if (kind.group !== measure.group) kind.group = MIXED;
  if (measure.reach > kind.reach) kind.reach = measure.reach;
  if (measure.swing > kind.swing) kind.swing = measure.swing;
  if (measure.range > kind.range) kind.range = measure.range;
  kinds.last = kind;
  return kind;
}

function findKind(kinds: Kinds, eid: EntityId, measure: Measure, scene: Scene): Kind {
  const { list } = kinds;
  for (let index = 0; index < list.length; index++)
    if (matches(kinds, list[index], eid, measure, scene)) return list[index];

  const own = scene.stores.Billboard;
  const hasOwnAxis = usesAxis(own.facing[eid]) && (own.axisX[eid] !== 0 || own.axisZ[eid] !== 0);
  if (measure.steady && list.length >= (hasOwnAxis ? MAX_KINDS_FOR_NEW_AXIS : MAX_KINDS)) {
    measure.steady = false;
    return findKind(kinds, eid, measure, scene);
  }
  const row = measure.steady ? firstFreeRow(list) : -1;
  if (row >= 0) {
    for (const column of ['facing', 'layers', 'axisX', 'axisY', 'axisZ'] as const)
      kinds.stores.Billboard[column][row] = own[column][eid];
  }
  const { group, reach, swing, range } = measure;
  const features = scene.traits[eid] & -FIRST_FEATURE;
  const biased = scene.stores.BlendMode.sortBias[eid] !== 0;
  const kind = {
    row,
    features,
    biased,
    group,
    firstReach: reach,
    reach,
    swing,
    range,
    regions: [],
    root: undefined,
  };
  list.push(kind);
  return kind;
}

function firstFreeRow(list: Kind[]): number {
  const taken = list.map((kind) => kind.row);
  let row = 0;
  while (taken.includes(row)) row++;
  return row;
}

export function dropEmptyKinds(kinds: Kinds): void {
  kinds.list = kinds.list.filter((kind) => kind.root);
  kinds.last = undefined;
}
