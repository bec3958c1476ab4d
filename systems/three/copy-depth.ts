import { ExternalTexture, FloatType, UnsignedShortType, type WebGLRenderTarget } from 'three';
import type { Destroyable } from '../render/gpu.ts';

/** No pass can read the depth buffer that it draws with, so soft particles read a copy. */
export interface DepthCopy extends Destroyable {
  /** Copies the depth of `target`, which is bound, and leaves GL's state as it was. */
  take(target: WebGLRenderTarget): ExternalTexture;
}

/** A copy must have the very format that three.js chose. */
function formatOf(gl: WebGL2RenderingContext, { depthTexture, stencilBuffer }: WebGLRenderTarget): number {
  if (depthTexture?.type === FloatType) return stencilBuffer ? gl.DEPTH32F_STENCIL8 : gl.DEPTH_COMPONENT32F;
  if (stencilBuffer) return gl.DEPTH24_STENCIL8;
  return depthTexture?.type === UnsignedShortType ? gl.DEPTH_COMPONENT16 : gl.DEPTH_COMPONENT24;
}

/** A composer and a mirror or two, each of its own size. */
const MOST_COPIES = 4;

interface Copy {
  framebuffer: WebGLFramebuffer;
  texture: ExternalTexture;
}

export function createDepthCopy(gl: WebGL2RenderingContext): DepthCopy {
  /** The most recently used comes last. */
  const copies = new Map<string, Copy>();

  function create({ width, height, stencilBuffer }: WebGLRenderTarget, format: number): Copy {
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    gl.bindTexture(gl.TEXTURE_2D, bound);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    const attachment = stencilBuffer ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return { framebuffer, texture: new ExternalTexture(texture) };
  }

  function free({ framebuffer, texture }: Copy): void {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture.sourceTexture as WebGLTexture);
  }

  function take(target: WebGLRenderTarget): ExternalTexture {
    const { width, height } = target;
    const format = formatOf(gl, target);
    const key = [width, height, format].join();
    const [read, drawn] = [gl.READ_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER_BINDING].map((name) =>
      gl.getParameter(name),
    );
    const copy = copies.get(key) ?? create(target, format);
    copies.delete(key);
    copies.set(key, copy);
    for (const [old, unused] of [...copies].slice(0, -MOST_COPIES)) if (copies.delete(old)) free(unused);

    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
    return copy.texture;
  }

  return { take, destroy: () => copies.forEach(free) };
}
