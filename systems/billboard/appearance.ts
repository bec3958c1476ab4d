import { BANK_BITS, type FrameTable } from '../../components/resources/frames.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import type { Stores } from '../../components/stores.ts';
import { BLEND_STATE, INVERT, MULTIPLY, OVER, SOLID, SOURCE_SHIFT, withSource } from '../view/batch-key.ts';
import { COLOR, FRAME, OPACITY, SEED_STEP, STYLE } from '../view/record.ts';
import { CHUNK, type Chunk, recordAt, skipQuad } from './chunk.ts';

/** By blend mode. */
const BLEND_STATES = [SOLID, OVER, OVER, OVER, OVER, MULTIPLY, OVER, INVERT, SOLID, MULTIPLY, INVERT];
const BANK_MASK = (1 << BANK_BITS) - 1;

/** By any byte that a store may hold. Negative for one that is no blend mode. */
export function createBlendStates(): Int8Array {
  const states = new Int8Array(256).fill(-1);
  states.set(BLEND_STATES);
  return states;
}

const batchKeyOf = (state: number, address: number): number =>
  (state & BLEND_STATE) | ((address & BANK_MASK) << SOURCE_SHIFT);

/** What a cutoff adds to STYLE. */
export const packCutoff = (cutoff: number): number => (cutoff > 1 ? 0.5 : cutoff > 0 ? cutoff * 0.5 : 0);

/** The dither's seed follows from the position, not the id, so that a saved world dithers the same. */
const solidStyle = (blend: number, cutoff: number, x: number, z: number): number =>
  blend + SEED_STEP * ((x * 3 + z * 5) & 15) + packCutoff(cutoff);

/** Returns what writes the part of the chunk's quads that needs no camera. */
export function createAppearanceWriter(
  { Transform, Billboard, BlendMode }: Stores,
  { addresses }: FrameTable,
  chunk: Chunk,
): () => void {
  const { x, z } = Transform;
  const { red, green, blue, opacity, frame, layers: ownLayers } = Billboard;
  const { mode, cutoff } = BlendMode;
  const { ids, records, batchKeys, layers } = chunk;
  const blendStates = createBlendStates();

  return function writeAppearances() {
    // The masks change no number, but let the compiler know their range.
    const recordSize = chunk.recordSize & 31;
    let blendModes = 0;
    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const eid = ids[index];
      const at = (index & (CHUNK - 1)) * recordSize;
      const blend = mode[eid];
      const state = blendStates[blend];
      const address = lookUp(addresses.cells, frame[eid] | 0);
      // biome-ignore format: a colour
      const r = red[eid], g = green[eid], b = blue[eid], a = opacity[eid];
      batchKeys[index] = batchKeyOf(state, address);
      blendModes |= 1 << blend;
      layers[index] = ownLayers[eid];
      records[at + FRAME] = address >> BANK_BITS;
      records[at + STYLE] = state === SOLID ? solidStyle(blend, cutoff[eid], x[eid], z[eid]) : blend;
      records[at + COLOR] = r;
      records[at + COLOR + 1] = g;
      records[at + COLOR + 2] = b;
      records[at + OPACITY] = a;
      if ((state | address) < 0 || !(Math.abs(cutoff[eid] + r + g + b + a) < Infinity))
        skipQuad(chunk, index);
    }
    chunk.blendModes |= blendModes;
  };
}

/** For features: makes a quad show another frame, at an address from `lookUp`. */
export function setQuadFrame(chunk: Chunk, index: number, address: number): void {
  if (address < 0) skipQuad(chunk, index);
  else setQuadSource(chunk, index, address & BANK_MASK, address >> BANK_BITS);
}

/** For features: hands a quad to the pipeline of `source`, whose shaders get `slot` as the quad's frame. */
export function setQuadSource(chunk: Chunk, index: number, source: number, slot: number): void {
  chunk.records[recordAt(index) + FRAME] = slot;
  chunk.batchKeys[index] = withSource(chunk.batchKeys[index], source);
}
