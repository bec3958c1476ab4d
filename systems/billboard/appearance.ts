import type { EntityId } from 'bitecs';
import { BANK_BITS, type FrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import type { Stores } from '../../components/stores.ts';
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
  SOFTNESS,
  SOLID,
  STYLE,
  skipQuad,
} from '../view/quads.ts';

/** By blend mode. With a premultiplied output, the nine modes that blend need only three GL states. */
const BLEND_STATES = [SOLID, OVER, OVER, OVER, OVER, MULTIPLY, OVER, INVERT, SOLID, MULTIPLY, INVERT];
const BANK_MASK = (1 << BANK_BITS) - 1;

/** Writes the part of a quad's record that needs no camera, and its group. Returns false for a bad number. */
export type Describe = (index: number, eid: EntityId) => boolean;

export function createDescriber(
  { Transform, Billboard, BlendMode }: Stores,
  { addresses }: FrameTable,
  { records, groups }: Quads,
): Describe {
  const { x, z } = Transform;
  const { red, green, blue, opacity, frame } = Billboard;
  const { mode, cutoff } = BlendMode;
  const blendStates = new Int8Array(256).fill(-1);
  blendStates.set(BLEND_STATES);

  function writeSolidStyle(at: number, eid: EntityId): void {
    // From the position, not the id, so that a saved world dithers the same.
    const seed = (x[eid] * 3 + z[eid] * 5) & 15;
    const threshold = cutoff[eid];
    records[at + STYLE] = mode[eid] + 16 * seed + (threshold > 1 ? 0.5 : threshold > 0 ? threshold * 0.5 : 0);
  }

  return function describe(index, eid) {
    const at = index * RECORD;
    const blend = mode[eid];
    const state = blendStates[blend];
    const address = lookUp(addresses.cells, frame[eid] | 0);
    // biome-ignore format: a colour
    const r = red[eid], g = green[eid], b = blue[eid], a = opacity[eid];
    groups[index] = (state & BLEND_STATE) | ((address & BANK_MASK) << BANK_SHIFT);
    records[at + FRAME] = address >> BANK_BITS;
    if (state === SOLID) writeSolidStyle(at, eid);
    else records[at + STYLE] = blend;
    records[at + SOFTNESS] = 0;
    records[at + COLOR] = r;
    records[at + COLOR + 1] = g;
    records[at + COLOR + 2] = b;
    records[at + OPACITY] = a;
    return (state | address) >= 0 && Math.abs(cutoff[eid] + r + g + b + a) < Infinity;
  };
}

/** For features: makes a quad show another frame, at an address from `lookUp`. */
export function setQuadFrame(quads: Quads, index: number, address: number): void {
  if (address < 0) skipQuad(quads, index);
  else setQuadSource(quads, index, address & BANK_MASK, address >> BANK_BITS);
}

/** For features: hands a quad to the pipeline of `bank`, whose shaders get `slot` as the quad's frame. */
export function setQuadSource(quads: Quads, index: number, bank: number, slot: number): void {
  if (quads.groups[index] === HIDDEN) return;
  quads.records[index * RECORD + FRAME] = slot;
  quads.groups[index] = (quads.groups[index] & (BLEND_STATE | ON_TOP)) | (bank << BANK_SHIFT);
}
