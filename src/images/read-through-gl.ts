import type { Pixels } from './read-pixels.ts';

/** An image's bytes as they are stored. A 2D canvas would round the colour of faint texels, and lose that of clear ones. */
export function readThroughGl(image: TexImageSource, width: number, height: number): Pixels {
  const gl = typeof OffscreenCanvas === 'function' && new OffscreenCanvas(1, 1).getContext('webgl');
  if (!gl) {
    throw new Error(
      'Its images are read through WebGL on an OffscreenCanvas, which this browser does not give. Turn WebGL on, or use another browser.',
    );
  }
  try {
    const most: number = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > most) {
      throw new RangeError(`The image is ${width}×${height} px. This device reads up to ${most} px a side.`);
    }
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const data = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { width, height, data };
  } finally {
    // A page may hold only a few contexts.
    gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
