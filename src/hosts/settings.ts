import { isWebGL2 } from '../../systems/render/shader-text.ts';
import type { Context } from './context.ts';
import type { Setting, StateCache, Values } from './state-cache.ts';
import type { Watch } from './watch-context.ts';

/** Every setting of a context that can change what we draw, or that drawing changes. */
export interface Settings {
  /** By the name of the method that sets them. */
  pipeline: Record<string, Setting>;
  clearValues: Record<string, Setting>;
  /** By capability. */
  switches: Map<number, Setting>;
  /** By parameter of pixelStorei. */
  pixelStore: Map<number, Setting>;
  /** What regl has never heard of, and the values that it counts on. */
  unknownToUploads: [Setting, Values][];
  unknownToReads: [Setting, Values][];
  framebuffers: Setting[];
  /** Of the bound framebuffer, which must not be the canvas. */
  drawBuffers: Setting;
  vertexArray: Setting;
  arrayBuffer: Setting;
  renderbuffer: Setting;
  program: Setting;
  activeTexture: Setting;
  units: Unit[];
}

export interface Unit {
  flat: Setting;
  cube: Setting;
  sampler?: Setting;
}

type Method = keyof WebGL2RenderingContext;

/** The extensions that the state is reached through, which for WebGL2 are its own methods. */
export interface Extensions {
  vertexArrays: OES_vertex_array_object;
  instancing: ANGLE_instanced_arrays;
  drawBuffers: WEBGL_draw_buffers | null;
}

/** The same numbers in WebGL2 and in WebGL1's extensions. */
const VERTEX_ARRAY_BINDING = 0x85b5;
const MAX_DRAW_BUFFERS = 0x8824;
const DRAW_BUFFER0 = 0x8825;

/** For a host that is known to have it on. */
export const depthsFromZero = (gl: Context): Setting => ({
  read: () => [true],
  write([on]) {
    const control = gl.getExtension('EXT_clip_control');
    control.clipControlEXT(
      control.LOWER_LEFT_EXT,
      on ? control.ZERO_TO_ONE_EXT : control.NEGATIVE_ONE_TO_ONE_EXT,
    );
  },
});

export function listSettings(
  context: Context,
  cache: StateCache,
  extensions: Extensions,
  watch?: Watch,
): Settings {
  const gl = context as WebGL2RenderingContext;
  const ifWebGL2 = <Item>(list: () => Item[]): Item[] => (isWebGL2(context) ? list() : []);

  function setting(method: Method, leading: number[], parameters: number[], initial?: Values): Setting {
    const ask = (): Values =>
      parameters.flatMap((parameter) => {
        const value = gl.getParameter(parameter);
        return ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value;
      });
    return {
      read: watch ? () => watch.recall(method, leading, ask) : ask,
      write: (values) => Reflect.apply(gl[method] as () => void, gl, [...leading, ...values]),
      initial,
    };
  }

  const toggle = (capability: number): Setting => ({
    read: () => [gl.isEnabled(capability)],
    write: ([on]) => (on ? gl.enable(capability) : gl.disable(capability)),
  });
  const stored = (name: number, initial?: Values): Setting => setting('pixelStorei', [name], [name], initial);
  const atZero = (name: number): [Setting, Values] => [stored(name, [0]), [0]];
  const activeTexture = setting('activeTexture', [], [gl.ACTIVE_TEXTURE]);

  function onUnit(unit: number, inner: Setting): Setting {
    const chosen = [gl.TEXTURE0 + unit];
    return {
      read() {
        cache.put(activeTexture, chosen);
        return inner.read();
      },
      write(values) {
        cache.put(activeTexture, chosen);
        inner.write(values);
      },
    };
  }

  // biome-ignore format: a list of words
  const capabilities = [
    gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.POLYGON_OFFSET_FILL, gl.SAMPLE_ALPHA_TO_COVERAGE,
    gl.SAMPLE_COVERAGE, gl.SCISSOR_TEST, gl.STENCIL_TEST, ...ifWebGL2(() => [gl.RASTERIZER_DISCARD]),
  ];
  // biome-ignore format: a list of words
  const storedNames = [
    gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_COLORSPACE_CONVERSION_WEBGL,
    gl.UNPACK_ALIGNMENT,
  ];
  const factors = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
  const drawBufferCount = extensions.drawBuffers ? gl.getParameter(MAX_DRAW_BUFFERS) : 0;
  const equations = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];

  return {
    pipeline: {
      blendFuncSeparate: setting('blendFuncSeparate', [], factors, [gl.ONE, gl.ZERO, gl.ONE, gl.ZERO]),
      blendEquationSeparate: setting('blendEquationSeparate', [], equations, [gl.FUNC_ADD, gl.FUNC_ADD]),
      depthFunc: setting('depthFunc', [], [gl.DEPTH_FUNC], [gl.LESS]),
      depthMask: setting('depthMask', [], [gl.DEPTH_WRITEMASK], [true]),
      depthRange: setting('depthRange', [], [gl.DEPTH_RANGE], [0, 1]),
      colorMask: setting('colorMask', [], [gl.COLOR_WRITEMASK], [true, true, true, true]),
      frontFace: setting('frontFace', [], [gl.FRONT_FACE], [gl.CCW]),
      cullFace: setting('cullFace', [], [gl.CULL_FACE_MODE]),
      scissor: setting('scissor', [], [gl.SCISSOR_BOX]),
      viewport: setting('viewport', [], [gl.VIEWPORT]),
    },
    clearValues: {
      clearColor: setting('clearColor', [], [gl.COLOR_CLEAR_VALUE]),
      clearDepth: setting('clearDepth', [], [gl.DEPTH_CLEAR_VALUE]),
      clearStencil: setting('clearStencil', [], [gl.STENCIL_CLEAR_VALUE]),
    },
    switches: new Map(capabilities.map((capability) => [capability, toggle(capability)])),
    pixelStore: new Map(storedNames.map((name) => [name, stored(name)])),
    unknownToUploads: ifWebGL2(() => [
      ...[gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS].map(atZero),
      [setting('bindBuffer', [gl.PIXEL_UNPACK_BUFFER], [gl.PIXEL_UNPACK_BUFFER_BINDING]), [null]],
    ]),
    unknownToReads: [
      [stored(gl.PACK_ALIGNMENT), [4]],
      ...ifWebGL2<[Setting, Values]>(() => [
        ...[gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS].map(atZero),
        [setting('bindBuffer', [gl.PIXEL_PACK_BUFFER], [gl.PIXEL_PACK_BUFFER_BINDING]), [null]],
      ]),
    ],
    framebuffers: isWebGL2(context)
      ? [
          setting('bindFramebuffer', [gl.DRAW_FRAMEBUFFER], [gl.DRAW_FRAMEBUFFER_BINDING]),
          setting('bindFramebuffer', [gl.READ_FRAMEBUFFER], [gl.READ_FRAMEBUFFER_BINDING]),
        ]
      : [setting('bindFramebuffer', [gl.FRAMEBUFFER], [gl.FRAMEBUFFER_BINDING])],
    drawBuffers: {
      read: () => Array.from({ length: drawBufferCount }, (_, slot) => gl.getParameter(DRAW_BUFFER0 + slot)),
      write: (buffers) => extensions.drawBuffers?.drawBuffersWEBGL(buffers as number[]),
    },
    vertexArray: {
      read: () => [gl.getParameter(VERTEX_ARRAY_BINDING)],
      write: ([array]) => extensions.vertexArrays.bindVertexArrayOES(array as WebGLVertexArrayObject | null),
    },
    arrayBuffer: setting('bindBuffer', [gl.ARRAY_BUFFER], [gl.ARRAY_BUFFER_BINDING]),
    renderbuffer: setting('bindRenderbuffer', [gl.RENDERBUFFER], [gl.RENDERBUFFER_BINDING]),
    program: {
      // A program that the host has deleted stays current, but can't be made so again.
      read: () =>
        [gl.getParameter(gl.CURRENT_PROGRAM)].map((used) =>
          used && !gl.getProgramParameter(used, gl.DELETE_STATUS) ? used : null,
        ),
      write: ([used]) => gl.useProgram(used as WebGLProgram | null),
    },
    activeTexture,
    units: Array.from({ length: gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) }, (_, unit) => ({
      flat: onUnit(unit, setting('bindTexture', [gl.TEXTURE_2D], [gl.TEXTURE_BINDING_2D])),
      cube: onUnit(unit, setting('bindTexture', [gl.TEXTURE_CUBE_MAP], [gl.TEXTURE_BINDING_CUBE_MAP])),
      sampler: ifWebGL2(() => [onUnit(unit, setting('bindSampler', [unit], [gl.SAMPLER_BINDING]))])[0],
    })),
  };
}
