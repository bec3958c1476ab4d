// Reads a square texture, `size` texels wide, at a chosen mip level. Its wrap mode must be 'repeat'.
vec4 sampleLevel(sampler2D image, vec2 uv, float level, float size) {
#if __VERSION__ >= 300
  return textureLod(image, uv, level);
#elif defined(GL_EXT_shader_texture_lod)
  return texture2DLodEXT(image, uv, level);
#else
  // Mobile drivers often lack the extension. Every other column of pixels reads the same place 2^14 texels on,
  // so the GPU chooses level 14, and a bias undoes that. It errs toward a finer level, which can't reach a neighbour.
  uv.x += mod(floor(pixelCentre().x), 2.0) * 16384.0 / size;
  return texture2D(image, uv, level - 14.05);
#endif
}
