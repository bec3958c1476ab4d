import type { Wrap } from '../../components/resources/model.ts';
import type { ImageSource } from '../images/read-pixels.ts';

/** Triangles with one material. */
export interface Mesh {
  /** x, y, z */
  positions: ArrayLike<number>;
  /** Three per triangle. Without them, every three vertices are one. */
  indices?: ArrayLike<number>;
  /** Shows each triangle only from the side on which its corners run counter-clockwise. */
  singleSided?: boolean;
  /** x, y, z. Without them, the mesh is shaded flat. */
  normals?: ArrayLike<number>;
  /** Keeps the normals as they are on both sides, for foliage whose normals all point out of the crown. */
  bentNormals?: boolean;
  /** u, v, with (0, 0) at the texture's top left. */
  uvs?: ArrayLike<number>;
  /** sRGB from 0 to 1, three or four per vertex. */
  colors?: ArrayLike<number>;
  /** sRGB from 0 to 1, with or without alpha. It multiplies the vertex colours and the texture. */
  color?: ArrayLike<number>;
  /** Blends the vertex colours, and multiplies all colours, as amounts of light. They are still given in sRGB. */
  linearLight?: boolean;
  texture?: ImageSource;
  /** 'nearest' keeps an enlarged texture crisp. Defaults to 'linear'. */
  filter?: 'linear' | 'nearest';
  /** One for both directions, or for u and v. Defaults to 'repeat'. */
  wrap?: Wrap | Wrap[];
  /** The least alpha that shows. Defaults to 0.5; 0 ignores alpha. */
  cutoff?: number;
  /** Lets what is behind show through, by its alpha. The cutoff then defaults to 0. */
  translucent?: boolean;
}
