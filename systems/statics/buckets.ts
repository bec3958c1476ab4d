import type { EntityId } from 'bitecs';
import { Facing, usesAxis } from '../../components/billboard.ts';
import { FIRST_FEATURE } from '../../components/ecs/entity-flags.ts';
import type { Bounds } from '../billboard/features.ts';
import type { TickContext } from '../billboard/place.ts';
import { HIDDEN, writesDepth } from '../view/quads.ts';
import type { Region, Split } from './regions.ts';

/** In place of a draw group, for quads that have several. */
export const MIXED = HIDDEN;
/** Past this many, the billboards of a new kind are clustered together and never share a rotation. */
const MAX_KINDS = 96;
/** Scattered axes would otherwise use up the kinds. */
const MAX_KINDS_FOR_NEW_AXIS = 48;

/** Static billboards that turn alike, show to the same cameras and are of about one size. Each has its own clusters. */
export interface Kind {
  /** False if its members need the camera one by one. Then they needn't turn alike, or show alike, either. */
  steady: boolean;
  facing: number;
  axis: number[];
  layers: number;
  /** The flag bits of its members' features. */
  features: number;
  /** Whether its members have a sort bias. */
  biased: boolean;
  /** The draw group of all members, or MIXED. Kinds that write depth are never mixed. */
  group: number;
  /** Of the member that founded it. Later ones must come near these. */
  firstGroup: number;
  firstReach: number;
  firstRange: number;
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
  last: Kind | undefined;
}

/** What `kindOf` needs to know about a billboard besides its stores. */
export interface Measure extends Bounds {
  group: number;
  swing: number;
}

function matches(kind: Kind, eid: EntityId, measure: Measure, { stores, flags }: TickContext): boolean {
  const { facing, layers, axisX, axisY, axisZ } = stores.Billboard;
  if (kind.steady !== measure.steady || (kind.steady && kind.facing !== facing[eid])) return false;
  if (kind.features !== (flags[eid] & -FIRST_FEATURE) || !isNear(kind, measure)) return false;
  return (
    !kind.steady ||
    (kind.layers === (layers[eid] | 0) &&
      kind.biased === (stores.BlendMode.sortBias[eid] !== 0) &&
      (kind.group === measure.group || !(writesDepth(kind.group) || writesDepth(measure.group))) &&
      (!usesAxis(kind.facing) ||
        (kind.axis[0] === axisX[eid] && kind.axis[1] === axisY[eid] && kind.axis[2] === axisZ[eid])))
  );
}

const isWithin = (factor: number, a: number, b: number): boolean => a <= b * factor && b <= a * factor;

/** One giant among small billboards would make all their clusters look near, and one long range would cull none. */
const isNear = (kind: Kind, { reach, range }: Measure): boolean =>
  isWithin(6, reach, kind.firstReach) && isWithin(2, range, kind.firstRange);

/** Finds or makes the billboard's kind, and widens the kind's bounds to hold it. */
export function kindOf(
  kinds: Kinds,
  eid: EntityId,
  measure: Measure,
  context: TickContext,
  likely = kinds.last,
): Kind {
  const kind =
    likely && matches(likely, eid, measure, context) ? likely : findKind(kinds, eid, measure, context);
  if (kind.group !== measure.group) kind.group = MIXED;
  if (measure.reach > kind.reach) kind.reach = measure.reach;
  if (measure.swing > kind.swing) kind.swing = measure.swing;
  if (measure.range > kind.range) kind.range = measure.range;
  kinds.last = kind;
  return kind;
}

function findKind(kinds: Kinds, eid: EntityId, measure: Measure, context: TickContext): Kind {
  const { list } = kinds;
  for (let index = 0; index < list.length; index++)
    if (matches(list[index], eid, measure, context)) return list[index];

  const own = context.stores.Billboard;
  const hasOwnAxis = usesAxis(own.facing[eid]) && (own.axisX[eid] !== 0 || own.axisZ[eid] !== 0);
  if (measure.steady && list.length >= (hasOwnAxis ? MAX_KINDS_FOR_NEW_AXIS : MAX_KINDS)) {
    measure.steady = false;
    return findKind(kinds, eid, measure, context);
  }
  const kind = {
    ...measure,
    facing: own.facing[eid],
    axis: usesAxis(own.facing[eid])
      ? [own.axisX[eid], own.axisY[eid], own.axisZ[eid]]
      : [0, 1, 2].map((axis) => +(own.facing[eid] === Facing.AxisX + axis)),
    layers: measure.steady ? own.layers[eid] | 0 : -1,
    features: context.flags[eid] & -FIRST_FEATURE,
    biased: context.stores.BlendMode.sortBias[eid] !== 0,
    firstGroup: measure.group,
    firstReach: measure.reach,
    firstRange: measure.range,
    regions: [],
    root: undefined,
  };
  list.push(kind);
  return kind;
}

export function dropEmptyKinds(kinds: Kinds): void {
  kinds.list = kinds.list.filter((kind) => kind.root);
  kinds.last = undefined;
}
