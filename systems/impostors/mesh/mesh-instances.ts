import { vec3 } from 'gl-matrix';
import { shaderOf } from '../../view/batch-key.ts';
import {
  DETAIL,
  FLAG_DETAIL,
  LOOK,
  MATERIAL,
  OUTLINE_COLOR,
  OUTLINE_STEPS,
  OVERLAY,
} from '../../view/material-parts.ts';
import type { Quads } from '../../view/quads.ts';
import { CENTRE, COLOR, HAS_MATERIAL, RECORD, SEED_STEP, STYLE } from '../../view/record.ts';
import type { View } from '../../view/view.ts';
import { POSE } from '../model/pose.ts';

/** What mesh.vert.glsl reads per instance: four floats each, in this order. */
// biome-ignore format: one part per line
export const INSTANCE_ATTRIBUTES = [
  'centreAndSeed', 'tintAndOpacity',
  'instanceTurn', 'scaleAndShare',
  'instanceMaterial',
  'instanceGlow', 'instanceParams',
  'instanceNudge',
];
export const INSTANCE = 32;
const [AT_SEED, AT_TINT, AT_POSE, AT_MATERIAL, AT_DETAIL, AT_NUDGE] = [3, 4, 8, 16, 20, 28];

/** Meshes of one species that can share a draw. One with an outline is alone. */
export interface MeshRun {
  indices: number[];
  shader: number;
  /** CSS pixels. */
  outline: number;
}

const hasMaterial = ({ records }: Quads, index: number): boolean =>
  records[index * RECORD + STYLE] >= HAS_MATERIAL;

const lookOf = (quads: Quads, index: number): number =>
  hasMaterial(quads, index) ? quads.parts.material[index * MATERIAL + LOOK] : 0;

/** Nearest first, so that the depth test spares the GPU the ones behind. */
export function listMeshRuns(quads: Quads, indices: number[]): MeshRun[] {
  const runs = new Map<number, MeshRun>();
  for (const index of indices.toSorted((a, b) => quads.sortKeys[a] - quads.sortKeys[b])) {
    const shader = shaderOf(quads.batchKeys[index]);
    const outline = (lookOf(quads, index) >> 16) / OUTLINE_STEPS;
    const key = outline > 0 ? ~index : shader;
    if (!runs.has(key)) runs.set(key, { indices: [], shader, outline });
    runs.get(key)?.indices.push(index);
  }
  return [...runs.values()];
}

/** `out` has room for them. */
export function writeInstances(out: Float32Array, quads: Quads, indices: number[]): void {
  const { records, parts } = quads;
  function copy(from: Float32Array, first: number, count: number, to: number): void {
    for (let part = 0; part < count; part++) out[to + part] = from[first + part];
  }
  out.fill(0, 0, indices.length * INSTANCE);
  indices.forEach((index, nth) => {
    const at = index * RECORD;
    const to = nth * INSTANCE;
    copy(records, at + CENTRE, 3, to);
    out[to + AT_SEED] = Math.floor((records[at + STYLE] % HAS_MATERIAL) / SEED_STEP);
    copy(records, at + COLOR, 4, to + AT_TINT);
    copy(parts.pose, index * POSE, POSE, to + AT_POSE);
    if (hasMaterial(quads, index)) copy(parts.material, index * MATERIAL, MATERIAL, to + AT_MATERIAL);
    if (lookOf(quads, index) & FLAG_DETAIL) copy(parts.detail, index * DETAIL, DETAIL, to + AT_DETAIL);
  });
}

/**
 * A mesh's outline: copies of it in the outline's colour, nudged all round it on screen.
 * A wide one has a second, nearer ring, for what is thinner than the band.
 */
export function outlineInstances(
  { quads, up, back }: View,
  index: number,
  devicePixels: number,
): Float32Array {
  const [outer, inner] = devicePixels > 2 ? [16, 8] : [8, 0];
  const out = new Float32Array((outer + inner) * INSTANCE);
  writeInstances(out, quads, Array(outer + inner).fill(index));
  const right = vec3.cross([], up, back);
  for (let nth = 0, to = 0; nth < outer + inner; nth++, to += INSTANCE) {
    const angle = (2 * Math.PI * nth) / (nth < outer ? outer : inner);
    const reach = nth < outer ? devicePixels : devicePixels / 2;
    const nudge = vec3.scale([], right, Math.cos(angle) * reach);
    out.set(vec3.scaleAndAdd(nudge, nudge, up, Math.sin(angle) * reach), to + AT_NUDGE);
    // With dither seeds of their own, the copies of small leaves add up to a solid band.
    out[to + AT_SEED] += nth;
    // The overlay's amount, in full.
    out[to + AT_MATERIAL + LOOK] |= 0xff00;
    out[to + AT_MATERIAL + OVERLAY] = out[to + AT_DETAIL + OUTLINE_COLOR];
  }
  return out;
}
