import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';

/**
 * Quads can share a draw if they have the same batch key. From its lowest bit up, a key holds a blend state (2 bits),
 * ON_TOP, a source (5 bits) and a shader's slot (8 bits). A source is a bank of atlas pages, or a kind of impostor.
 */
export type BatchKey = number;

/** With a premultiplied output, the eleven blend modes need only these four GL states. */
export const SOLID = 0;
export const OVER = 1;
export const MULTIPLY = 2;
export const INVERT = 3;
export const BLEND_STATE = 3;

/** Drawn last, with no depth test. */
export const ON_TOP = 4;
export const SOURCE_SHIFT = 3;
export const SHADER_SHIFT = 8;
const SOURCE_MASK = 31;

/** Stands for the keys of several quads that differ. No quad has it, since no source is this high. */
export const MIXED = 0xffff;

/** Marks impostors that are too small on screen to write their surface's depth. Their sources leave this bit free. */
export const FLAT = 4 << SOURCE_SHIFT;

export const sourceOf = (key: BatchKey): number =>
  ((showsImage(key) ? key : key & ~FLAT) >> SOURCE_SHIFT) & SOURCE_MASK;
export const shaderOf = (key: BatchKey): number => key >> SHADER_SHIFT;

export const withSource = (key: BatchKey, source: number): BatchKey =>
  (key & ~(SOURCE_MASK << SOURCE_SHIFT)) | (source << SOURCE_SHIFT);

/** Whether the quad shows an image of the atlas, rather than standing for a model. */
export const showsImage = (key: BatchKey): boolean => ((key >> SOURCE_SHIFT) & SOURCE_MASK) < ATLAS_BANKS;

export const asSolid = (key: BatchKey): BatchKey => key & ~(BLEND_STATE | ON_TOP);

/** Solid and depth-tested, so that the depth buffer orders it. */
export const writesDepth = (key: BatchKey): boolean => (key & (BLEND_STATE | ON_TOP)) === SOLID;

/** An impostor that writes its surface's depth instead of its quad's. */
export const isDeep = (key: BatchKey): boolean => writesDepth(key) && !showsImage(key) && !(key & FLAT);
