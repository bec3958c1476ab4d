import {
  Blend,
  Facing,
  getBillboardMatrix,
  getStatistics,
  getVisible,
  pick,
  pickRay,
  pickRectangle,
} from 'bitecs-billboards';
import { expect } from 'vitest';
import { getFrame, idsOf } from '../../components/resources/frames.ts';
import { auditClusters, drawOrder } from '../support/inside.ts';
import {
  cornersOf,
  columnsOf as expectedColumns,
  lengthOf,
  minus,
  type Quad,
  touchesView,
} from '../support/reference.ts';
import { FAR, ORTHO_HEIGHT, VIEWPORT } from './core-calls.ts';
import { auditResources } from './resource-calls.ts';
import { columnsOf, type Entry, framesOf, type Lens, type State } from './state.ts';

const COMMUTING: number[][] = [
  [Blend.Add, Blend.Brighten, Blend.Background],
  [Blend.Modulate, Blend.Multiply, Blend.Background],
];

const usesAxis = (facing: number) =>
  [Facing.PointUpright, Facing.Axis, Facing.ViewAxis].includes(facing as 2);

function isBad({ fields }: Entry, frames: Set<number>) {
  const isRead = (name: string) =>
    name.startsWith('rotation')
      ? fields.facing === Facing.None
      : name.startsWith('axis')
        ? usesAxis(fields.facing)
        : name !== 'scaleZ';
  const pointsNowhere = usesAxis(fields.facing) && !(fields.axisX || fields.axisY || fields.axisZ);
  const isUnknown =
    fields.facing > Facing.ViewAxis || fields.mode > Blend.Screen || !frames.has(fields.frame);
  return (
    pointsNowhere ||
    isUnknown ||
    Object.keys(fields).some((name) => !Number.isFinite(fields[name]) && isRead(name))
  );
}

// biome-ignore format: a row for each store
const quadOf = ({ fields: f }: Entry): Quad => ({
  position: [f.x, f.y, f.z], rotation: [f.rotationX, f.rotationY, f.rotationZ, f.rotationW], scale: [f.scaleX, f.scaleY, f.scaleZ],
  size: [f.width, f.height], pivot: [f.pivotX, f.pivotY], axis: [f.axisX, f.axisY, f.axisZ], roll: f.roll, facing: f.facing as Facing,
});

function clipOf(point: number[], { eye, toward, orthographic }: Lens) {
  const [x, y, z] = minus(point, eye);
  const depth = z * toward;
  const w = orthographic ? ORTHO_HEIGHT / 2 : depth;
  const along = orthographic
    ? ((2 * depth - FAR - 1) / (FAR - 1)) * w
    : (depth * (FAR + 1) - 2 * FAR) / (FAR - 1);
  return [x, y, along, w];
}

function compareView(state: State, camera: number, lens: Lens, faults: string[]) {
  const { world, billboards, random, some, oneOf } = state;
  const frames = new Set(framesOf(state).flatMap((id) => idsOf(getFrame(world, id))));
  const listed = getVisible(world, { camera });
  const visible = new Set(listed);
  if (visible.size < listed.length) faults.push('a billboard is visible twice');
  for (const eid of listed) if (!billboards.has(eid)) faults.push(`${eid} is visible and no billboard`);
  const { visible: drawn, culled, skipped } = getStatistics(world, { camera });
  if (culled < 0 || drawn + culled + skipped !== billboards.size)
    faults.push(`the counts are ${drawn}, ${culled}, ${skipped}`);

  const head = { ...lens, up: [0, 1, 0], back: [0, 0, -lens.toward] };
  const keys = new Map<number, number>();
  for (const [eid, entry] of billboards) {
    if (!entry.plain) continue;
    if (isBad(entry, frames) || !(entry.fields.layers & lens.layers)) {
      if (visible.has(eid)) faults.push(`${eid} should be hidden`);
      continue;
    }
    const quad = quadOf(entry);
    const expected = expectedColumns(quad, head);
    if (expected.sine < 0.01) continue;
    if (!visible.has(eid)) {
      if (touchesView(cornersOf(expected).map((corner) => clipOf(corner, lens))))
        faults.push(`${eid} should be visible`);
      continue;
    }
    const matrix = getBillboardMatrix<number[]>([], world, eid, { camera });
    const columns = [expected.right, expected.up, expected.look, expected.centre];
    if (!columns.every((column, nth) => lengthOf(minus(column, matrix.slice(nth * 4))) < 1e-3))
      faults.push(`${eid} has a wrong matrix`);
    const fromEye = minus(quad.position, lens.eye);
    if (entry.fields.mode !== Blend.Opaque && entry.fields.mode !== Blend.Cutout)
      keys.set(
        eid,
        Math.fround(
          (lens.orthographic ? fromEye[2] * lens.toward : lengthOf(fromEye)) - entry.fields.sortBias,
        ),
      );
  }
  const expectedOrder = [...keys.keys()].sort((a, b) => keys.get(b)! - keys.get(a)! || a - b);
  const order = drawOrder(world, camera).ids.filter((eid) => keys.has(eid));
  // Modes that commute give one picture in any order, so only what is drawn counts.
  if (COMMUTING.some((modes) => order.every((eid) => modes.includes(billboards.get(eid)!.fields.mode))))
    for (const ids of [order, expectedOrder]) ids.sort((a, b) => a - b);
  if (order.join() !== expectedOrder.join()) faults.push('the order is wrong');

  const [x, y] = [random(0, VIEWPORT.width), random(0, VIEWPORT.height)];
  const aim =
    keys.size > 0 ? minus(quadOf(billboards.get(oneOf(keys.keys()))!).position, lens.eye) : some(3, 1);
  const hits = [pick(world, x, y, { camera }), pickRay(world, lens.eye, aim, { camera })].filter(
    (hit) => hit !== null,
  );
  if (!hits.every(({ distance, point }) => Number.isFinite(distance + lengthOf([...point]))))
    faults.push('a hit is not finite');
  for (const eid of [...hits.map((hit) => hit.eid), ...pickRectangle(world, x, y, x + 8, y + 8, { camera })])
    if (!visible.has(eid)) faults.push(`${eid} is picked and not visible`);
  return { ordered: keys.size, skipped, hits: hits.length };
}

/** Holds the last tick against the model, and adds to `totals` how much there was to compare. */
export function compare(state: State, totals: Record<'ordered' | 'skipped' | 'hits', number>) {
  const { members, faults } = auditClusters(state.world);
  if (new Set(members).size < members.length) faults.push('a billboard has two slots');
  const columns = columnsOf(state);
  for (const [eid, { plain, fields }] of state.billboards) {
    for (const name in plain ? fields : {}) {
      const [actual, expected] = [columns[name][eid], fields[name]];
      if (!Object.is(actual, expected) && !(Math.abs(actual - expected) < 1e-5))
        faults.push(`${eid} has ${name} ${actual}, not ${expected}`);
    }
  }
  for (const [camera, lens] of state.cameras) {
    for (const [name, count] of Object.entries(compareView(state, camera, lens, faults)))
      totals[name as 'hits'] += count;
  }
  expect([...faults, ...auditResources(state)]).toEqual([]);
}
