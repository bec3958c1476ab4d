import type { Texture } from '@gltf-transform/core';
import { MAX_IMAGE_SIZE } from '../../components/resources/atlas-space.ts';
import type { Pixels } from '../images/read-pixels.ts';
import { GltfError } from './gltf-error.ts';

/** Straight RGBA, as the file has it. An image that is too large is shrunk. */
export async function decodeImage(texture: Texture): Promise<Pixels> {
  if (typeof createImageBitmap !== 'function')
    throw new GltfError(
      'The glTF has textures, and there is no createImageBitmap to decode them. Load it in a browser or a worker.',
    );
  const file = new Blob([texture.getImage() as BlobPart], { type: texture.getMimeType() });
  const asStored = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const whole = await createImageBitmap(file, asStored).catch((cause) => {
    const name = texture.getURI() || texture.getName();
    throw new GltfError(
      `The glTF's image "${name}" (${file.type}) can't be decoded. Export it as PNG or JPEG.`,
      {
        cause,
      },
    );
  });
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) =>
    Math.min(side, MAX_IMAGE_SIZE),
  );
  const fits = resizeWidth === whole.width && resizeHeight === whole.height;
  const bitmap = fits ? whole : await createImageBitmap(whole, { ...asStored, resizeWidth, resizeHeight });
  try {
    return readThroughGl(bitmap);
  } finally {
    whole.close();
    bitmap.close();
  }
}

/** A 2D canvas would lose the colour of clear texels, which an opaque material shows. */
function readThroughGl(bitmap: ImageBitmap): Pixels {
  const { width, height } = bitmap;
  const gl = typeof OffscreenCanvas === 'function' && new OffscreenCanvas(1, 1).getContext('webgl');
  if (!gl)
    throw new GltfError(
      "The glTF's textures are read through WebGL on an OffscreenCanvas, which this browser does not give. Turn WebGL on, or use another browser.",
    );
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  // A page may hold only a few contexts.
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return { width, height, data };
}
