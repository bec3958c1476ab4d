import { type EntityId, query, type World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { LIT_BY_KIND, type MaterialStore, MOST_OUTLINE_PIXELS, NORMALS } from '../../components/material.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import { getShaderTable } from '../../components/resources/shaders.ts';
import { getStores } from '../../components/stores.ts';
import { packCutoff } from '../billboard/appearance.ts';
import { recordAt, skipQuad } from '../billboard/chunk.ts';
import type { Bounds, Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { BLEND_STATE, SHADER_SHIFT, SOLID, showsImage } from '../view/batch-key.ts';
import {
  DETAIL,
  EMISSIVE,
  FLAG_CAST_SHADOW,
  FLAG_DETAIL,
  FLAG_LIT,
  FLAG_NO_FOG,
  FLAG_RECEIVE_SHADOW,
  FLAG_ROUND,
  FLAG_UNLIT,
  FOOT,
  getMaterialSwitches,
  LOOK,
  MATERIAL,
  OUTLINE_COLOR,
  OUTLINE_STEPS,
  OVERLAY,
  PARAMS,
  SWAY,
} from '../view/material-parts.ts';
import { HAS_MATERIAL, STYLE } from '../view/record.ts';

/** From 0 to `most`, in whole steps. NaN and Infinity give NaN. */
const toSteps = (value: number, most: number, steps: number): number =>
  Math.abs(value) < Infinity ? Math.round(Math.min(Math.max(value, 0), most) * steps) : Number.NaN;

const packColor = (red: number, green: number, blue: number): number =>
  toSteps(red, 1, 255) + 256 * toSteps(green, 1, 255) + 65536 * toSteps(blue, 1, 255);

/** Packs each quad's material for the shaders. Wind and shaders move it only on the GPU. */
export function createMaterialFeature(world: World, Material: MaterialStore): Feature {
  const { lit, normal, castShadow, receiveShadow, fog, sway, shader, param0, param1, param2, param3 } =
    Material;
  const { overlayRed, overlayGreen, overlayBlue, overlayAmount, emissiveRed, emissiveGreen, emissiveBlue } =
    Material;
  const { outlineRed, outlineGreen, outlineBlue, outlinePixels } = Material;
  const { pivotY } = getStores(world).Billboard;
  const { cutoff } = getStores(world).BlendMode;
  const { chunk } = getTickContext(world);
  const { records, batchKeys, usedParts } = chunk;
  const { material, detail } = chunk.parts;
  const shaders = getShaderTable(world);
  const switches = getMaterialSwitches(world);
  switches.MATERIAL = 1;
  const normalCount = NORMALS.length;

  /** Returns what it adds to LOOK, or NaN for a bad number or a missing shader. */
  function writeDetail(index: number, eid: EntityId): number {
    const at = index * DETAIL;
    const slot = shader[eid] === 0 ? 0 : lookUp(shaders.slots.cells, shader[eid]);
    if (slot < 0) return Number.NaN;
    batchKeys[index] |= slot << SHADER_SHIFT;
    detail[at + EMISSIVE] = emissiveRed[eid];
    detail[at + EMISSIVE + 1] = emissiveGreen[eid];
    detail[at + EMISSIVE + 2] = emissiveBlue[eid];
    detail[at + OUTLINE_COLOR] = packColor(outlineRed[eid], outlineGreen[eid], outlineBlue[eid]);
    detail[at + PARAMS] = param0[eid];
    detail[at + PARAMS + 1] = param1[eid];
    detail[at + PARAMS + 2] = param2[eid];
    detail[at + PARAMS + 3] = param3[eid];
    usedParts.detail = true;
    switches.DETAIL = 1;
    const outline = toSteps(outlinePixels[eid], MOST_OUTLINE_PIXELS, OUTLINE_STEPS);
    if (outline > 0) switches.OUTLINE = 1;
    let sum = 0;
    for (let part = at; part < at + DETAIL; part++) sum += detail[part];
    return Number.isFinite(sum) ? FLAG_DETAIL + 65536 * outline : Number.NaN;
  }

  /** Adds what few quads have. */
  function writeEffects(index: number, eid: EntityId, hasDetail: boolean): void {
    const at = index * MATERIAL;
    material[at + LOOK] +=
      256 * toSteps(overlayAmount[eid], 1, 255) + (hasDetail ? writeDetail(index, eid) : 0);
    material[at + OVERLAY] = packColor(overlayRed[eid], overlayGreen[eid], overlayBlue[eid]);
    if (Number.isNaN(material[at + LOOK] + material[at + OVERLAY])) skipQuad(chunk, index);
  }

  function adjust(index: number, eid: EntityId): void {
    const at = index * MATERIAL;
    material[at + LOOK] =
      (lit[eid] === LIT_BY_KIND ? 0 : lit[eid] ? FLAG_LIT : FLAG_UNLIT) |
      // FLAG_UP is twice FLAG_ROUND.
      (normal[eid] * FLAG_ROUND) |
      (castShadow[eid] ? FLAG_CAST_SHADOW : 0) |
      (receiveShadow[eid] ? FLAG_RECEIVE_SHADOW : 0) |
      (fog[eid] ? 0 : FLAG_NO_FOG);
    material[at + OVERLAY] = 0;
    material[at + SWAY] = sway[eid];
    // A model's own feature has written its foot.
    if (showsImage(batchKeys[index])) material[at + FOOT] = pivotY[eid];
    records[recordAt(index) + STYLE] += HAS_MATERIAL;
    // A blended quad needs its cutoff only to cast.
    if (castShadow[eid] && (batchKeys[index] & BLEND_STATE) !== SOLID)
      records[recordAt(index) + STYLE] += packCutoff(cutoff[eid]);
    usedParts.material = true;
    if (!(Math.abs(sway[eid]) < Infinity && normal[eid] < normalCount)) skipQuad(chunk, index);

    const isEmissive = emissiveRed[eid] !== 0 || emissiveGreen[eid] !== 0 || emissiveBlue[eid] !== 0;
    const hasDetail = isEmissive || outlinePixels[eid] !== 0 || shader[eid] !== 0;
    if (hasDetail || overlayAmount[eid] !== 0) writeEffects(index, eid, hasDetail);
  }

  function widen(bounds: Bounds, eid: EntityId): void {
    bounds.sway = Math.abs(sway[eid]);
    if (outlinePixels[eid] > 0) bounds.pixels += Math.min(outlinePixels[eid], MOST_OUTLINE_PIXELS);
    if (shader[eid] !== 0) bounds.radius += shaders.byId.get(shader[eid])?.reach ?? 0;
  }

  function widenAll(margin: Bounds, ids: Int32Array): void {
    let mostSway = 0;
    let mostPixels = 0;
    for (let index = 0; index < ids.length; index++) {
      const eid = ids[index];
      if (Math.abs(sway[eid]) > mostSway) mostSway = Math.abs(sway[eid]);
      if (outlinePixels[eid] > mostPixels) mostPixels = outlinePixels[eid];
    }
    margin.sway = mostSway;
    margin.pixels += Math.min(mostPixels, MOST_OUTLINE_PIXELS);
    margin.radius += Math.max(0, ...Array.from(shaders.byId.values(), ({ reach }) => reach));
  }

  function beforeTick(): void {
    if (shaders.changed.size === 0) return;
    const entityFlags = getEntityFlags(world);
    for (const eid of query(world, [Material]))
      if (shaders.changed.has(shader[eid])) touchIfStatic(entityFlags, eid);
    shaders.changed.clear();
  }

  return {
    name: 'material',
    component: Material,
    beforeTick,
    adjust,
    widen,
    widenAll,
    castsShadow: (eid) => castShadow[eid] !== 0,
  };
}
