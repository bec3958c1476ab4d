import type { Buffer, DrawConfig, Elements, Texture2D } from 'regl';
import type { Texels } from '../../../components/resources/frames.ts';
import {
  type LoadedModel,
  NORMAL,
  type Part,
  UV,
  VERTEX,
  VERTEX_COLOR,
} from '../../../components/resources/model.ts';
import { type Destroyable, type Gpu, own } from '../../render/gpu.ts';
import { halve, padTo, spreadSteps } from '../../render/mipmaps.ts';

export interface GpuPart
  extends Pick<Part, 'cutoff' | 'translucent' | 'singleSided' | 'bentNormals' | 'linearLight'> {
  buffer: Buffer;
  elements: Elements;
  image: Texture2D;
  spreadSteps: number[];
}

/** A model's meshes on one context. */
export interface GpuModel extends Destroyable {
  parts: GpuPart[];
}

/** The GPU makes the levels, since regl takes a list of them only for a square. */
export const MIPMAPPED = { mipmap: true, min: 'linear mipmap linear', mag: 'linear' } as const;
const CRISP = { min: 'nearest mipmap linear', mag: 'nearest' } as const;

/** Every level down to one texel, of an image whose sides are powers of two. */
export function mipChain(image: Texels): Texels[] {
  const levels = [image];
  for (let last = image; last.width * last.height > 1; levels.push(last))
    last = halve(padTo(last, Math.max(last.width, 2), Math.max(last.height, 2)));
  return levels;
}

export function uploadModel(gpu: Gpu, model: LoadedModel): GpuModel {
  const { regl } = gpu;
  const made: Destroyable[] = [];
  const images = new Map<Part, Pick<GpuPart, 'image' | 'spreadSteps'>>();

  function imageOf(part: Part): Pick<GpuPart, 'image' | 'spreadSteps'> {
    const { texels, wrap, nearest } = part;
    for (const [other, image] of images)
      if (other.texels === texels && other.wrap.join() === wrap.join() && other.nearest === nearest)
        return image;
    const image = regl.texture({
      ...texels,
      ...MIPMAPPED,
      ...(nearest && CRISP),
      wrapS: wrap[0],
      wrapT: wrap[1],
    });
    const entry = { image, spreadSteps: spreadSteps(part.cutoff > 0 ? mipChain(texels) : [texels]) };
    made.push(image);
    images.set(part, entry);
    gpu.bytesUploaded += texels.data.length;
    return entry;
  }

  const parts = model.parts.map((part) => {
    const buffer = regl.buffer(part.vertices);
    const elements = regl.elements({ data: part.indices, primitive: 'triangles' });
    made.push(buffer, elements);
    gpu.bytesUploaded += part.vertices.byteLength + part.indices.byteLength;
    const { cutoff, translucent, singleSided, bentNormals, linearLight } = part;
    return { buffer, elements, cutoff, translucent, singleSided, bentNormals, linearLight, ...imageOf(part) };
  });
  return own(gpu, { parts, destroy: () => made.forEach((resource) => resource.destroy()) });
}

/** What part.vert.glsl and part.frag.glsl read, from a GpuPart given as a command's props. */
export function partInputs(): Pick<DrawConfig, 'attributes' | 'uniforms' | 'elements'> {
  const read =
    <Value>(pick: (part: GpuPart) => Value) =>
    (_context: unknown, part: object): Value =>
      pick(part as GpuPart);
  const from = (first: number): object =>
    read(({ buffer }) => ({ buffer, offset: first * 4, stride: VERTEX * 4 }));
  return {
    attributes: {
      vertexPosition: from(0),
      vertexNormal: from(NORMAL),
      vertexUv: from(UV),
      vertexColor: from(VERTEX_COLOR),
    },
    elements: read(({ elements }) => elements),
    uniforms: {
      image: read(({ image }) => image),
      imageSize: read(({ image }) => [image.width, image.height]),
      spreadSteps: read((part) => part.spreadSteps),
      bentNormals: read(({ bentNormals }) => bentNormals),
      cutoff: read(({ cutoff }) => cutoff),
      translucent: read(({ translucent }) => translucent),
      singleSided: read(({ singleSided }) => singleSided),
      linearLight: read(({ linearLight }) => linearLight),
    },
  };
}
