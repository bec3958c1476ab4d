import { copyContext } from './copy-context.ts';

const HALF_FLOAT_OES = 0x8d61;

/** What became core in WebGL2, by the lower-case names that regl asks for. */
function formerExtensions(gl: WebGL2RenderingContext): Record<string, () => object | null> {
  const floatTargets = (): object | null => gl.getExtension('EXT_color_buffer_float');
  // As in WebGL1, asking for float textures also allows drawing into them, where the GPU can.
  const floatTextures = (): object => ({ ...floatTargets() });
  return {
    angle_instanced_arrays: () => ({
      vertexAttribDivisorANGLE: gl.vertexAttribDivisor.bind(gl),
      drawArraysInstancedANGLE: gl.drawArraysInstanced.bind(gl),
      drawElementsInstancedANGLE: gl.drawElementsInstanced.bind(gl),
    }),
    oes_vertex_array_object: () => ({
      createVertexArrayOES: gl.createVertexArray.bind(gl),
      bindVertexArrayOES: gl.bindVertexArray.bind(gl),
      deleteVertexArrayOES: gl.deleteVertexArray.bind(gl),
    }),
    webgl_draw_buffers: () => ({ drawBuffersWEBGL: gl.drawBuffers.bind(gl) }),
    oes_texture_float: floatTextures,
    oes_texture_half_float: floatTextures,
    webgl_color_buffer_float: floatTargets,
    oes_standard_derivatives: Object,
    oes_element_index_uint: Object,
    webgl_depth_texture: Object,
    ext_blend_minmax: Object,
  };
}

/** WebGL2 takes float and depth textures only in formats that state their size. */
function sizedFormat(gl: WebGL2RenderingContext, format: number, type: number): number {
  if (format === gl.DEPTH_STENCIL) return gl.DEPTH24_STENCIL8;
  if (format === gl.DEPTH_COMPONENT)
    return type === gl.UNSIGNED_SHORT ? gl.DEPTH_COMPONENT16 : gl.DEPTH_COMPONENT24;
  if (type === gl.FLOAT) return format === gl.RGB ? gl.RGB32F : gl.RGBA32F;
  if (type === gl.HALF_FLOAT) return format === gl.RGB ? gl.RGB16F : gl.RGBA16F;
  return format;
}

/** A stand-in for a WebGL2 context that understands regl, which speaks only WebGL1. */
export function asWebGL1(gl: WebGL2RenderingContext): WebGLRenderingContext {
  const extensions = formerExtensions(gl);

  /** Every overload of both uploads ends with a type and the pixels. */
  function upload(name: 'texImage2D' | 'texSubImage2D'): (...args: number[]) => void {
    return (...args) => {
      const typeAt = args.length - 2;
      if (args[typeAt] === HALF_FLOAT_OES) args[typeAt] = gl.HALF_FLOAT;
      if (name === 'texImage2D') args[2] = sizedFormat(gl, args[2], args[typeAt]);
      Reflect.apply(gl[name], gl, args);
    };
  }

  return Object.assign(copyContext(gl), {
    getExtension: (name: string) => extensions[name.toLowerCase()]?.() ?? gl.getExtension(name),
    texImage2D: upload('texImage2D'),
    texSubImage2D: upload('texSubImage2D'),
  });
}
