uniform sampler2D colors, surfaces;

varying vec3 sampling;

Surface readSurface() {
  return modelSurface(texture2D(colors, sampling.xy), texture2D(surfaces, sampling.xy).rgb, spreadOf(sampling.z));
}
