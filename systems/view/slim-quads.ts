import { grown } from '../../components/ecs/grown.ts';
import { MATERIAL } from './material-parts.ts';
import type { Quads } from './quads.ts';
import {
  CENTRE,
  COLOR,
  FRAME,
  HAS_MATERIAL,
  OPACITY,
  RECORD,
  RIGHT,
  SOFTNESS,
  STYLE,
  UP,
  usePart,
} from './record.ts';

/**
 * A slim record is for a quad so small on screen that it can share a rotation with its neighbours. It has three
 * texels, which shaders/quad.glsl reads. FRAME, STYLE and CENTRE lie where they do in a full record.
 */
export const SLIM = 12;
export const WIDTH = 0;
export const HEIGHT = 1;
/** Its place in `View.rotations`. */
export const ROTATION = 2;
export const SLIM_COLOR = 4;
export const SLIM_OPACITY = 11;

export type SlimQuads = Pick<
  Quads,
  'count' | 'blendModes' | 'ids' | 'records' | 'batchKeys' | 'sortKeys' | 'layers'
>;

export interface SlimList extends SlimQuads {
  /** Their `material` parts, while `hasMaterials`. */
  materials: Float32Array;
  hasMaterials: boolean;
}

export const createSlimQuads = (): SlimList => ({
  count: 0,
  blendModes: 0,
  ids: new Int32Array(0),
  records: new Float32Array(0),
  batchKeys: new Uint16Array(0),
  sortKeys: new Float32Array(0),
  layers: new Int32Array(0),
  materials: new Float32Array(0),
  hasMaterials: false,
});

export function reserveSlimQuads(slim: SlimList, more: number): void {
  if (slim.count + more > slim.ids.length) growSlimQuads(slim, Math.ceil(slim.count * 1.25) + more);
  if (slim.hasMaterials && slim.materials.length < slim.ids.length * MATERIAL)
    slim.materials = grown(slim.materials, slim.ids.length * MATERIAL);
}

function growSlimQuads(slim: SlimList, size: number): void {
  slim.ids = grown(slim.ids, size);
  slim.records = grown(slim.records, size * SLIM);
  slim.batchKeys = grown(slim.batchKeys, size);
  slim.sortKeys = grown(slim.sortKeys, size);
  slim.layers = grown(slim.layers, size);
}

/** Empties the list, and gives memory back if it is far more than `most` quads need. */
export function clearSlimQuads(slim: SlimList, most: number): void {
  if (slim.ids.length > 4 * most + 4096) Object.assign(slim, createSlimQuads());
  slim.count = slim.blendModes = 0;
  slim.hasMaterials = false;
}

/** All but its material. */
export function moveSlimQuad(
  { ids, records, batchKeys, sortKeys, layers }: SlimList,
  from: number,
  to: number,
): void {
  ids[to] = ids[from];
  batchKeys[to] = batchKeys[from];
  sortKeys[to] = sortKeys[from];
  layers[to] = layers[from];
  for (let part = 0; part < SLIM; part++) records[to * SLIM + part] = records[from * SLIM + part];
}

/** Appends a slim quad to `quads` as a full one. */
export function expandSlimQuad(quads: Quads, slim: SlimList, index: number, rotations: Quads): void {
  const nth = quads.count++;
  quads.ids[nth] = slim.ids[index];
  quads.batchKeys[nth] = slim.batchKeys[index];
  quads.sortKeys[nth] = slim.sortKeys[index];
  quads.layers[nth] = slim.layers[index];
  const [from, to, at, record] = [slim.records, quads.records, index * SLIM, nth * RECORD];
  const rotation = from[at + ROTATION] * RECORD;
  for (let axis = 0; axis < 3; axis++) {
    to[record + RIGHT + axis] = rotations.records[rotation + RIGHT + axis] * from[at + WIDTH];
    to[record + UP + axis] = rotations.records[rotation + UP + axis] * from[at + HEIGHT];
    to[record + CENTRE + axis] = from[at + CENTRE + axis];
    to[record + COLOR + axis] = from[at + SLIM_COLOR + axis];
  }
  to[record + FRAME] = from[at + FRAME];
  to[record + STYLE] = from[at + STYLE];
  to[record + SOFTNESS] = 0;
  to[record + OPACITY] = from[at + SLIM_OPACITY];
  if (from[at + STYLE] >= HAS_MATERIAL)
    usePart(quads, 'material').set(
      slim.materials.subarray(index * MATERIAL, (index + 1) * MATERIAL),
      nth * MATERIAL,
    );
}
