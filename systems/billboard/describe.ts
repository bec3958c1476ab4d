import { BANK_BITS } from '../../components/frames.ts';
import { lookUp } from '../../components/id-lookup.ts';
import type { Stores } from '../../components/world-state.ts';
import {
  BANK_SHIFT,
  BLEND_STATE,
  CENTRE,
  COLOR,
  FRAME,
  HIDDEN,
  INVERT,
  MULTIPLY,
  ON_TOP,
  OPACITY,
  OVER,
  type Quads,
  RECORD,
  SOFTNESS,
  SOLID,
  STYLE,
  skipQuad,
} from './quads.ts';
import { distanceOrDepth } from './sort-key.ts';
import type { View } from './view.ts';

/** By blend mode. With a premultiplied output, the nine modes that blend need only three GL states. */
// biome-ignore format: one line
const BLEND_STATES = /* @__PURE__ */ Uint8Array.of(SOLID, OVER, OVER, OVER, OVER, MULTIPLY, OVER, INVERT, SOLID, MULTIPLY, INVERT);
const BANK_MASK = (1 << BANK_BITS) - 1;

/** Starts each quad's record with what needs no turning: position, colour and frame, and its key and group. */
export function describe(
  quads: Quads,
  first: number,
  stores: Stores,
  addresses: Int32Array,
  view: View,
): void {
  const { x, y, z } = stores.Transform;
  const { red, green, blue, opacity, frame } = stores.Billboard;
  const { mode, cutoff, sortBias } = stores.BlendMode;
  const { ids, records, keys, groups, count } = quads;
  const { eye, back, sortByDepth } = view;
  // biome-ignore format: three coordinates
  const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];

  for (let index = first; index < count; index++) {
    const eid = ids[index];
    const at = index * RECORD;
    const atX = x[eid] - eyeX;
    const atY = y[eid] - eyeY;
    const atZ = z[eid] - eyeZ;
    const key = Math.fround(distanceOrDepth(atX, atY, atZ, sortByDepth, back) - sortBias[eid]);
    const blend = mode[eid];
    const address = lookUp(addresses, frame[eid]);
    const threshold = cutoff[eid];
    // From the position, not the id, so that a saved world dithers the same.
    const seed = (x[eid] * 3 + z[eid] * 5) & 15;
    // biome-ignore format: a colour
    const r = red[eid], g = green[eid], b = blue[eid], a = opacity[eid];

    records[at + FRAME] = address >> BANK_BITS;
    records[at + STYLE] = blend + 16 * seed + (threshold > 1 ? 0.5 : threshold > 0 ? threshold / 2 : 0);
    records[at + CENTRE] = atX;
    records[at + CENTRE + 1] = atY;
    records[at + CENTRE + 2] = atZ;
    records[at + SOFTNESS] = 0;
    records[at + COLOR] = r;
    records[at + COLOR + 1] = g;
    records[at + COLOR + 2] = b;
    records[at + OPACITY] = a;
    keys[index] = key;
    if (blend < BLEND_STATES.length && address >= 0 && (key + threshold + r + g + b + a) * 0 === 0) {
      groups[index] = BLEND_STATES[blend] | ((address & BANK_MASK) << BANK_SHIFT);
    } else {
      groups[index] = 0;
      skipQuad(quads, index);
    }
  }
}

/** For features: makes a quad show another frame, at an address from `lookUp`. */
export function setQuadFrame(quads: Quads, index: number, address: number): void {
  if (address < 0) skipQuad(quads, index);
  else setQuadSource(quads, index, address & BANK_MASK, address >> BANK_BITS);
}

/** For features: hands a quad to the painter of `bank`, whose shaders get `slot` as the quad's frame. */
export function setQuadSource(quads: Quads, index: number, bank: number, slot: number): void {
  if (quads.groups[index] === HIDDEN) return;
  quads.records[index * RECORD + FRAME] = slot;
  quads.groups[index] = (quads.groups[index] & (BLEND_STATE | ON_TOP)) | (bank << BANK_SHIFT);
}
