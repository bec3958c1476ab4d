const isWebGL2 = (gl: object) => gl instanceof WebGL2RenderingContext;

const labels = new WeakMap<object, number>();
let labelCount = 0;

/** GL objects have no fields, so `toEqual` would take any two for the same. */
function comparable(value: unknown) {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
  if (!labels.has(value)) labels.set(value, labelCount++);
  return `object ${labels.get(value)}`;
}

/** Tries every constant of the context, so that it shares no list of state with the code under test. */
export function readState(gl: WebGL2RenderingContext) {
  const state: Record<string, unknown> = {};
  for (const name in gl) {
    if (/^[A-Z]/.test(name)) state[name] = comparable(gl.getParameter(gl[name as 'BLEND']));
  }
  const active = gl.getParameter(gl.ACTIVE_TEXTURE);
  for (let unit = 0; unit < 16; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    const bindings = [gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_CUBE_MAP, gl.SAMPLER_BINDING];
    state[`unit ${unit}`] = bindings.map((binding) => comparable(gl.getParameter(binding)));
  }
  gl.activeTexture(active);
  const ofAttributes = Object.keys(state).filter((name) =>
    /^(VERTEX_ATTRIB_ARRAY|CURRENT_VERTEX)/.test(name),
  );
  for (let index = 0; index < 4; index++) {
    const parameters = [...ofAttributes.map((name) => gl[name as 'BLEND']), DIVISOR];
    state[`attribute ${index}`] = parameters.map((name) => comparable(gl.getVertexAttrib(index, name)));
  }
  while (gl.getError());
  return state;
}

const DIVISOR = 0x88fe;

/** Leaves nothing at its default. The framebuffer stays, since that says where to draw. */
export function scrambleState(gl: WebGL2RenderingContext) {
  // biome-ignore format: a list of words
  for (const capability of [
    gl.BLEND, gl.CULL_FACE, gl.POLYGON_OFFSET_FILL, gl.SAMPLE_ALPHA_TO_COVERAGE,
    gl.SAMPLE_COVERAGE, gl.SCISSOR_TEST, gl.STENCIL_TEST,
  ]) gl.enable(capability);
  gl.blendFuncSeparate(gl.ZERO, gl.SRC_COLOR, gl.DST_ALPHA, gl.ZERO);
  gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT);
  gl.blendColor(0.1, 0.2, 0.3, 0.4);
  gl.colorMask(false, true, false, true);
  gl.depthFunc(gl.NEVER);
  gl.depthMask(false);
  gl.depthRange(0.25, 0.5);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.frontFace(gl.CW);
  gl.polygonOffset(3, 1e6);
  gl.sampleCoverage(0.25, true);
  gl.scissor(1, 1, 2, 2);
  gl.viewport(3, 3, 4, 4);
  gl.stencilFuncSeparate(gl.FRONT, gl.NEVER, 1, 3);
  gl.stencilOpSeparate(gl.BACK, gl.INCR, gl.DECR, gl.INVERT);
  gl.stencilMask(5);
  gl.clearColor(1, 0, 1, 0);
  gl.hint(gl.GENERATE_MIPMAP_HINT, gl.NICEST);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  gl.pixelStorei(gl.PACK_ALIGNMENT, 2);
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  gl.useProgram(createProgram(gl));
  scrambleAttributes(gl);
  for (let unit = 15; unit >= 0; unit--) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindTexture(gl.TEXTURE_CUBE_MAP, gl.createTexture());
    if (isWebGL2(gl)) gl.bindSampler(unit, gl.createSampler());
  }
  gl.activeTexture(gl.TEXTURE5);
  if (!isWebGL2(gl)) return;
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 1);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 2);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
}

function scrambleAttributes(gl: WebGL2RenderingContext) {
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  // With this on, a WebGL1 context reports the same parameters before and after it is shared.
  gl.getExtension('OES_vertex_array_object');
  gl.getExtension('OES_standard_derivatives');
  if (isWebGL2(gl)) gl.bindVertexArray(gl.createVertexArray());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  for (let index = 0; index < 4; index++) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, 2, gl.SHORT, true, 8, 4);
    gl.vertexAttrib4f(index, 1, 2, 3, 4);
    if (instancing) instancing.vertexAttribDivisorANGLE(index, 3);
    else gl.vertexAttribDivisor(index, 3);
  }
}

function createProgram(gl: WebGL2RenderingContext) {
  const program = gl.createProgram();
  for (const [type, output] of [
    [gl.VERTEX_SHADER, 'gl_Position'],
    [gl.FRAGMENT_SHADER, 'gl_FragColor'],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, `void main() { ${output} = vec4(1.0); }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** Counts the GL objects that were made on this context and not deleted. */
export function countObjects(gl: WebGL2RenderingContext | WebGLRenderingContext) {
  const alive = new Set<unknown>();
  for (const owner of [gl, gl.getExtension('OES_vertex_array_object')] as Record<string, Function>[]) {
    for (const name in owner) {
      if (!/^(create|delete)/.test(name)) continue;
      const method = owner[name];
      owner[name] = (argument: unknown) => {
        const made = method.call(owner, argument);
        if (made) alive.add(made);
        else alive.delete(argument);
        return made;
      };
    }
  }
  return () => alive.size;
}
