import type { EntityId } from 'bitecs';
import { Facing, usesAxis } from '../../components/billboard.ts';
import { FIRST_FEATURE } from '../../components/ecs/entity-flags.ts';
import type { Profile } from '../statics/buckets.ts';
import { reserveLobby } from '../statics/clusters.ts';
import { putStatic, removeStatic, type Statics } from '../statics/statics.ts';
import { CENTRE, copyRecords, countFrom, RIGHT, UP } from '../view/record.ts';
import { ACROSS, ALONG, POSITION } from '../view/static-records.ts';
import { createView } from '../view/view.ts';
import { activateView } from './active-view.ts';
import { CHUNK, clearChunk, recordAt, SHOWN, skipQuad } from './chunk.ts';
import { SHAPE, TURN } from './matrices.ts';
import { adjustQuads } from './place-quads.ts';
import type { TickContext } from './tick-context.ts';

/** Takes the new or changed Static billboards in the chunk into the clusters, and tells `report` each one's fate. */
export type AdmitStatics = (report: (eid: EntityId, fate: number) => void) => void;

export function createAdmitStatics(context: TickContext, statics: Statics): AdmitStatics {
  const { chunk, flags, features, stores } = context;
  const { ids, records, fates, batchKeys, layers } = chunk;
  const { x, y, z } = stores.Transform;
  const { facing, axisX, axisY, axisZ } = stores.Billboard;
  const { mode, sortBias } = stores.BlendMode;
  /** It only lets the usual steps run, and so find the usual bad numbers. */
  const anyView = createView(0);
  const featureMoves = new Float32Array(CHUNK * 3);
  // biome-ignore format: a list of words
  const profile: Profile = {
    radius: 0.5, pixels: 0.5, sway: 0.5, range: Infinity, swing: 0.5, dependsOnView: false, castsShadow: false,
    features: 0, facing: 0, axis: [0.5, 0.5, 0.5], layers: 0, batchKey: 0, blendModes: 0,
  };

  /** As `placeQuads` would, but with the quad at the origin and, unless it never turns, in the xy plane. */
  function writeRecords(): void {
    activateView(context.activeView, anyView);
    context.writeMatrices(TURN);
    for (let index = 0; index < chunk.count; index++) {
      const at = recordAt(index);
      records[at + CENTRE] = records[at + CENTRE + 1] = records[at + CENTRE + 2] = 0;
      if (facing[ids[index]] === Facing.None) continue;
      records[at + RIGHT] = records[at + UP + 1] = 1;
      records[at + RIGHT + 1] = records[at + RIGHT + 2] = records[at + UP] = records[at + UP + 2] = 0;
    }
    adjustQuads(context, undefined);

    // A feature's move is in world space and the pivot's is in the quad's plane, so the two are kept apart.
    for (let index = 0; index < chunk.count; index++) {
      for (let axis = 0, at = recordAt(index) + CENTRE; axis < 3; axis++) {
        if (!Number.isFinite(records[at + axis])) skipQuad(chunk, index);
        featureMoves[index * 3 + axis] = records[at + axis];
        records[at + axis] = 0;
      }
    }
    context.writeMatrices(SHAPE);
    for (let index = 0; index < chunk.count; index++) {
      const at = recordAt(index);
      if (facing[ids[index]] !== Facing.None) {
        records[at + ACROSS] = records[at + CENTRE];
        records[at + ALONG] = records[at + CENTRE + 1];
        records[at + CENTRE] = records[at + CENTRE + 1] = 0;
      }
      for (let axis = 0; axis < 3; axis++) records[at + CENTRE + axis] += featureMoves[index * 3 + axis];
    }
  }

  function writeProfile(index: number, eid: EntityId): void {
    const at = recordAt(index);
    const hasAxis = usesAxis(facing[eid]);
    context.measure(profile, eid);
    profile.swing =
      Math.abs(records[at + ACROSS]) + (Math.abs(records[at + RIGHT]) + Math.abs(records[at + UP])) / 2;
    profile.dependsOnView = (flags[eid] & features.viewDependent) !== 0;
    profile.castsShadow = features.castsShadow(eid);
    profile.features = flags[eid] & -FIRST_FEATURE;
    profile.facing = facing[eid];
    profile.axis[0] = hasAxis ? axisX[eid] : +(facing[eid] === Facing.AxisX);
    profile.axis[1] = hasAxis ? axisY[eid] : +(facing[eid] === Facing.AxisY);
    profile.axis[2] = hasAxis ? axisZ[eid] : +(facing[eid] === Facing.AxisZ);
    profile.layers = layers[index];
    profile.blendModes = 1 << mode[eid];
    profile.batchKey = batchKeys[index];
  }

  return function admitStatics(report) {
    writeRecords();
    const { count } = chunk;
    const first = reserveLobby(statics.clusters, count);
    const { lobby } = statics.clusters;
    copyRecords(chunk, countFrom(0, count, chunk.kept), lobby, countFrom(first, count, chunk.scratch), count);

    for (let index = 0; index < count; index++) {
      const eid = ids[index];
      writeProfile(index, eid);
      if (!(profile.radius + profile.pixels < Infinity && profile.range >= 0)) skipQuad(chunk, index);
      if (fates[index] === SHOWN) {
        const at = (first + index) * POSITION;
        lobby.positions[at] = x[eid];
        lobby.positions[at + 1] = y[eid];
        lobby.positions[at + 2] = z[eid];
        lobby.positions[at + 3] = sortBias[eid];
        for (let axis = 0; axis < 3; axis++)
          lobby.offsets[at + axis] = records[recordAt(index) + CENTRE + axis];
        lobby.offsets[at + 3] = profile.radius;
        putStatic(statics, first + index, profile);
      } else {
        removeStatic(statics, eid);
      }
      report(eid, fates[index]);
    }
    clearChunk(chunk);
  };
}
