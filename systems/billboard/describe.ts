import { BANK_BITS, type FrameTable } from '../../components/frames.ts';
import { lookUp } from '../../components/id-lookup.ts';
import type { Stores } from '../../components/world-state.ts';
import {
  BANK_SHIFT,
  BLEND_STATE,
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
  RECORD_SHIFT,
  SOFTNESS,
  SOLID,
  STYLE,
  skipQuad,
} from './quads.ts';

/** By blend mode. With a premultiplied output, the nine modes that blend need only three GL states. */
const BLEND_STATES = [SOLID, OVER, OVER, OVER, OVER, MULTIPLY, OVER, INVERT, SOLID, MULTIPLY, INVERT];
const BANK_MASK = (1 << BANK_BITS) - 1;

/** Writes the part of each record that needs no camera, from `first` on, and the quad's group. */
export type Describe = (quads: Quads, first: number) => void;

export function createDescriber({ Transform, Billboard, BlendMode }: Stores, frames: FrameTable): Describe {
  const { x, z } = Transform;
  const { red, green, blue, opacity, frame } = Billboard;
  const { mode, cutoff } = BlendMode;
  const blendStates = Uint8Array.from(BLEND_STATES);

  return function describe(quads, first) {
    const { ids, records, groups, count } = quads;
    const addresses = frames.addresses.cells;
    for (let index = first; index < count; index++) {
      const eid = ids[index];
      const at = index << RECORD_SHIFT;
      const blend = mode[eid];
      const address = lookUp(addresses, frame[eid] | 0);
      // biome-ignore format: a colour
      const r = red[eid], g = green[eid], b = blue[eid], a = opacity[eid], threshold = cutoff[eid];
      if (blend >= blendStates.length || address < 0 || !(Math.abs(threshold + r + g + b + a) < Infinity)) {
        groups[index] = 0;
        skipQuad(quads, index);
        continue;
      }
      const state = blendStates[blend];
      groups[index] = state | ((address & BANK_MASK) << BANK_SHIFT);
      records[at | FRAME] = address >> BANK_BITS;
      if (state === SOLID) {
        // From the position, not the id, so that a saved world dithers the same.
        const seed = (x[eid] * 3 + z[eid] * 5) & 15;
        records[at | STYLE] = blend + 16 * seed + (threshold > 1 ? 0.5 : threshold > 0 ? threshold * 0.5 : 0);
      } else {
        records[at | STYLE] = blend;
      }
      records[at | SOFTNESS] = 0;
      records[at | COLOR] = r;
      records[at | (COLOR + 1)] = g;
      records[at | (COLOR + 2)] = b;
      records[at | OPACITY] = a;
    }
  };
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
