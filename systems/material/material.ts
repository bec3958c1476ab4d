import { type EntityId, query, type World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { type MaterialStore, MOST_OUTLINE_PIXELS } from '../../components/material.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import { getShaderTable } from '../../components/resources/shaders.ts';
import { getStores } from '../../components/stores.ts';
import { packCutoff } from '../billboard/appearance.ts';
import { deferQuad, hideQuad, recordAt, SHOWN, skipQuad } from '../billboard/chunk.ts';
import type { Bounds, Feature } from '../billboard/features.ts';
import { getTickContext } from '../billboard/tick-context.ts';
import { BLEND_STATE, SHADER_SHIFT, SOLID, showsImage } from '../view/batch-key.ts';
import {
  DETAIL,
  EMISSIVE,
  FLAG_DETAIL,
  FOOT,
  getMaterialSwitches,
  LOOK,
  MATERIAL,
  OUTLINE_COLOR,
  OUTLINE_STEPS,
  PARAMS,
} from '../view/material-parts.ts';
import { HAS_MATERIAL, PART_BITS, STYLE } from '../view/record.ts';
import { SLIM } from '../view/slim-quads.ts';
import type { View } from '../view/view.ts';
import { writeHinge } from './hinge.ts';
import { BAD, createMaterialPacker, NEEDS_DETAIL, PACKED, packColor } from './pack-material.ts';

/** Packs each quad's material for the shaders. Wind and shaders move it only on the GPU. */
export function createMaterialFeature(world: World, Material: MaterialStore): Feature {
  const { castShadow, receiveShadow, sway, shader, param0, param1, param2, param3 } = Material;
  const { emissiveRed, emissiveGreen, emissiveBlue } = Material;
  const { outlineRed, outlineGreen, outlineBlue, outlinePixels } = Material;
  const { pivotY } = getStores(world).Billboard;
  const { cutoff } = getStores(world).BlendMode;
  const context = getTickContext(world);
  const { chunk } = context;
  const { ids, records, batchKeys, fates } = chunk;
  const { material, detail } = chunk.parts;
  const shaders = getShaderTable(world);
  const switches = getMaterialSwitches(world);
  switches.MATERIAL = 1;
  const packMaterial = createMaterialPacker(Material);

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
    chunk.usedParts |= PART_BITS.detail;
    switches.DETAIL = 1;
    const outline =
      (Math.min(Math.max(outlinePixels[eid], 0), MOST_OUTLINE_PIXELS) * OUTLINE_STEPS + 0.5) | 0;
    if (outline > 0) switches.OUTLINE = 1;
    let sum = outlineRed[eid] + outlineGreen[eid] + outlineBlue[eid] + outlinePixels[eid];
    for (let part = at; part < at + DETAIL; part++) sum += detail[part];
    return Number.isFinite(sum) ? FLAG_DETAIL + 65536 * outline : Number.NaN;
  }

  function writeCaster(index: number, eid: EntityId, view: View | undefined): void {
    // A blended quad needs its cutoff only to cast.
    if ((batchKeys[index] & BLEND_STATE) !== SOLID)
      records[recordAt(index) + STYLE] += packCutoff(cutoff[eid]);
    if (receiveShadow[eid] && showsImage(batchKeys[index]) && !view?.shadowsFor)
      writeHinge(context, index, eid, view);
  }

  function adjust(index: number, eid: EntityId, view: View | undefined): void {
    const at = index * MATERIAL;
    const found = packMaterial(material, at, eid);
    if (found === NEEDS_DETAIL) material[at + LOOK] += writeDetail(index, eid);
    if (found === BAD || Number.isNaN(material[at + LOOK])) skipQuad(chunk, index);
    // A model's own feature has written its foot.
    if (showsImage(batchKeys[index])) material[at + FOOT] = pivotY[eid];
    records[recordAt(index) + STYLE] += HAS_MATERIAL;
    if (castShadow[eid]) writeCaster(index, eid, view);
    chunk.usedParts |= PART_BITS.material;
  }

  function adjustSlim(): void {
    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const eid = ids[index];
      const needsHinge = castShadow[eid] && receiveShadow[eid];
      if (!needsHinge && packMaterial(material, index * MATERIAL, eid) === PACKED) {
        material[index * MATERIAL + FOOT] = pivotY[eid];
        records[index * SLIM + STYLE] += HAS_MATERIAL;
      } else if (fates[index] === SHOWN) {
        hideQuad(chunk, index);
        deferQuad(chunk, eid);
      }
    }
    chunk.usedParts |= PART_BITS.material;
  }

  function widen(bounds: Bounds, eid: EntityId): void {
    bounds.sway = Math.abs(sway[eid]);
    if (outlinePixels[eid] > 0) bounds.pixels += Math.min(outlinePixels[eid], MOST_OUTLINE_PIXELS);
    if (shader[eid] !== 0) bounds.radius += shaders.byId.get(shader[eid])?.reach ?? 0;
  }

  function widenAll(margin: Bounds, all: Int32Array): void {
    let mostSway = 0;
    let mostPixels = 0;
    for (let index = 0; index < all.length; index++) {
      const eid = all[index];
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
    adjustSlim,
    widen,
    widenAll,
    castsShadow: (eid) => castShadow[eid] !== 0,
  };
}
