#extension GL_OES_standard_derivatives : require
#ifdef GL_EXT_shader_texture_lod
#extension GL_EXT_shader_texture_lod : enable
#endif
#define fragColor gl_FragColor
precision highp float;

// Reads a square texture, `size` texels wide, at a chosen mip level.
vec4 sampleLevel(sampler2D image, vec2 uv, float level, float size) {
#ifdef GL_EXT_shader_texture_lod
  return texture2DLodEXT(image, uv, level);
#else
  // Mobile drivers often lack the extension, so a bias undoes the level that the GPU would choose.
  // Every doubt is settled toward a finer level, since a coarser one could reach a neighbouring image.
  vec2 across = dFdx(uv);
  vec2 up = dFdy(uv);
  vec2 twist = abs(dFdy(across));
  across = abs(across) + twist;
  up = abs(up) + twist;
  float chosen = 0.5 * log2(max(max(dot(across, across), dot(up, up)) * size * size, 1e-6));
  return texture2D(image, uv, level - chosen - 0.05);
#endif
}
