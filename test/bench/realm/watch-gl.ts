type Method = (...values: never[]) => unknown;
type Context = WebGL2RenderingContext;

const CONTEXTS = [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype];
const TRIANGLES = 4;

/** Where each draw call has its vertex count and its instance count. */
const DRAW_CALLS: Record<string, [vertices: number, instances?: number]> = {
  drawArrays: [2],
  drawElements: [1],
  drawArraysInstanced: [2, 3],
  drawElementsInstanced: [1, 4],
  drawArraysInstancedANGLE: [2, 3],
  drawElementsInstancedANGLE: [1, 4],
};

function wrap(owner: object, name: string, wrapper: (original: Method) => Method) {
  const methods = owner as Record<string, Method | undefined>;
  if (methods[name]) methods[name] = wrapper(methods[name]);
}

/** Counts the draws of every context in this realm, and drops them unless `real` is set. */
export function watchDraws() {
  const tally = { real: false, draws: 0, quads: 0 };

  function watch(owner: object) {
    for (const [name, [vertices, instances]] of Object.entries(DRAW_CALLS)) {
      wrap(
        owner,
        name,
        (original) =>
          function (this: object, ...values: never[]) {
            const triangles = values[0] === TRIANGLES ? values[vertices] / 3 : values[vertices] - 2;
            tally.quads += (triangles >> 1) * (instances ? values[instances] : 1);
            tally.draws++;
            if (tally.real) original.apply(this, values);
          },
      );
    }
  }

  const watched = new WeakSet<object>();
  for (const context of CONTEXTS) {
    watch(context);
    wrap(
      context,
      'getExtension',
      (original) =>
        function (this: Context, name: never) {
          const extension = original.call(this, name) as object | null;
          if (extension && !watched.has(extension)) {
            watched.add(extension);
            watch(extension);
          }
          return extension;
        },
    );
  }
  return tally;
}

function bytesPerTexel(gl: Context, format: number, type: number) {
  const channels = format === gl.RGBA ? 4 : format === gl.RGB ? 3 : format === gl.LUMINANCE_ALPHA ? 2 : 1;
  return channels * (type === gl.FLOAT ? 4 : type === gl.UNSIGNED_BYTE ? 1 : 2);
}

/** Returns a function that adds up the live buffers and 2D textures of this realm, in bytes. */
export function watchGpuMemory() {
  /** Bytes per mip level. */
  const sizes = new Map<unknown, number[]>();
  const levelsOf = (object: unknown) => sizes.get(object) ?? sizes.set(object, []).get(object)!;
  const boundTexture = (gl: Context) => levelsOf(gl.getParameter(gl.TEXTURE_BINDING_2D));

  const after: Record<string, (gl: Context, ...values: never[]) => unknown> = {
    bufferData(gl, target: number, data: number | ArrayBufferView) {
      const binding = target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING;
      levelsOf(gl.getParameter(binding))[0] = typeof data === 'number' ? data : data.byteLength;
    },
    texImage2D(gl, _target, level: number, _internal, ...rest: number[]) {
      const source = rest[2] as unknown as ImageBitmap;
      const [width, height, , format, type] =
        rest.length > 3 ? rest : [source.width, source.height, 0, ...rest];
      boundTexture(gl)[level] = width * height * bytesPerTexel(gl, format, type);
    },
    texStorage2D(gl, _target, levels: number, format: number, width: number, height: number) {
      boundTexture(gl)[0] = width * height * (format === gl.RGBA32F ? 16 : 4) * (levels > 1 ? 4 / 3 : 1);
    },
    generateMipmap(gl) {
      const levels = boundTexture(gl);
      levels.splice(1, Infinity, levels[0] / 3);
    },
    deleteBuffer: (_, buffer) => sizes.delete(buffer),
    deleteTexture: (_, texture) => sizes.delete(texture),
  };
  for (const context of CONTEXTS) {
    for (const [name, record] of Object.entries(after)) {
      wrap(
        context,
        name,
        (original) =>
          function (this: Context, ...values: never[]) {
            original.apply(this, values);
            record(this, ...values);
          },
      );
    }
  }
  return () => [...sizes.values()].flat().reduce((sum, bytes) => sum + bytes, 0);
}
