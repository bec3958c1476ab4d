import { vec3 } from 'gl-matrix';
import { showsImage } from '../view/batch-key.ts';
import { type Gusts, gustsOf, leanAt } from '../view/gusts.ts';
import { FOOT, MATERIAL, SWAY, windGrowth } from '../view/material-parts.ts';
import { createQuads, type Quads } from '../view/quads.ts';
import {
  CENTRE,
  copyRecords,
  countFrom,
  HAS_MATERIAL,
  PART_BITS,
  RECORD,
  RIGHT,
  STYLE,
  UP,
} from '../view/record.ts';
import { visitQuads, type Wanted } from '../view/visit-quads.ts';
import type { Search } from './surface.ts';

const swayOf = ({ records, parts }: Quads, index: number): number =>
  records[index * RECORD + STYLE] < HAS_MATERIAL ? 0 : parts.material[index * MATERIAL + SWAY];

/** A copy of the quads that may be wanted, however they lean. */
function copyWanted(quads: Quads, strength: number, wanted: Wanted): Quads {
  const { records, batchKeys, parts } = quads;
  const chosen: number[] = [];
  for (let index = 0, at = 0; index < quads.count; index++, at += RECORD) {
    let size = 0;
    for (let part = at; part < at + 3; part++)
      size += Math.abs(records[part + RIGHT]) + Math.abs(records[part + UP]);
    if (swayOf(quads, index) !== 0) size *= windGrowth(parts.material, index, strength);
    if (
      wanted(records[at + CENTRE], records[at + CENTRE + 1], records[at + CENTRE + 2], size, batchKeys[index])
    )
      chosen.push(index);
  }
  const count = chosen.length;
  const copy = { ...createQuads(count), count };
  copyRecords(quads, Int32Array.from(chosen), copy, countFrom(0, count, new Int32Array(count)), count);
  copy.sortKeys.set(chosen.map((index) => quads.sortKeys[index]));
  copy.layers.set(chosen.map((index) => quads.layers[index]));
  return copy;
}

/** As `leanQuad` in image.vert.glsl does. A model leans in its own way. */
function leanQuad(quads: Quads, index: number, gusts: Gusts, { volume }: Search): void {
  const leanFrom = (foot: vec3): vec3 => leanAt(gusts, foot, swayOf(quads, index));
  if (!showsImage(quads.batchKeys[index])) return volume?.lean(quads, index, leanFrom);
  const [centre, up] = [CENTRE, UP].map((part) => quads.records.subarray(index * RECORD + part));
  const belowCentre = 0.5 - quads.parts.material[index * MATERIAL + FOOT];
  const lean = leanFrom(vec3.scaleAndAdd([], centre, up, -belowCentre));
  vec3.scale(lean, lean, vec3.length(up) * (belowCentre < 0 ? -1 : 1));
  vec3.scaleAndAdd(centre, centre, lean, belowCentre);
  vec3.add(up, up, lean);
}

/** Like `visitQuads`, but with the quads as the wind bends them. */
export function visitLeaning(search: Search, visit: (quads: Quads) => void, wanted: Wanted): void {
  const { view } = search;
  if (view.wind.strength === 0) return visitQuads(view, visit, wanted);
  const gusts = gustsOf(view);
  function leaning(quads: Quads): Quads {
    const copy = copyWanted(quads, view.wind.strength, wanted);
    for (let index = 0; index < copy.count; index++)
      if (swayOf(copy, index) !== 0) leanQuad(copy, index, gusts, search);
    return copy;
  }
  visitQuads(view, (quads) => visit(quads.usedParts & PART_BITS.material ? leaning(quads) : quads), wanted);
}
