uniform sampler2D page0, page1, page2, page3, page4, page5, page6, page7;

varying vec2 texelPlace;
varying vec4 rect;
varying vec4 sampling;
#if SOLID
varying vec4 spreadSteps;
#endif

vec4 samplePage(vec2 place, float level) {
  // Rounded, since even a constant varying comes out slightly off.
  float size = floor(sampling.y + 0.5);
  vec2 uv = place / size;
#if PAGES > 4
  if (sampling.z > 6.5) return sampleLevel(page7, uv, level, size);
  if (sampling.z > 5.5) return sampleLevel(page6, uv, level, size);
  if (sampling.z > 4.5) return sampleLevel(page5, uv, level, size);
  if (sampling.z > 3.5) return sampleLevel(page4, uv, level, size);
#endif
#if PAGES > 2
  if (sampling.z > 2.5) return sampleLevel(page3, uv, level, size);
  if (sampling.z > 1.5) return sampleLevel(page2, uv, level, size);
#endif
#if PAGES > 1
  if (sampling.z > 0.5) return sampleLevel(page1, uv, level, size);
#endif
  return sampleLevel(page0, uv, level, size);
}

Surface readSurface() {
  vec2 across = dFdx(texelPlace);
  vec2 up = dFdy(texelPlace);
  // The small offsets keep rounding from tipping an exact level over into the next.
  float level = 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1.0)) - 0.01;
  level = max(min(level, floor(sampling.x + 0.5) - 0.001), 0.0);

  vec2 place = texelPlace;
#if NEAREST
  if (sampling.w > 0.5 && level == 0.0) place = floor(place) + 0.5;
#endif
  // Half a texel of the coarser level inside the rect, the filter can't reach a neighbour.
  float inset = 0.5 * exp2(ceil(level));
  vec4 edges = floor(rect + 0.5);
  place = clamp(place, edges.xy + inset, edges.zw - inset);

  float spread = 0.0;
#if SOLID
  spread = spreadAt(spreadSteps, level);
#endif
  Surface surface = surfaceOf(samplePage(place, level), spread);
  // Multisampling can shade a pixel at the horizon of an edge-on quad, where even constant varyings are wild.
  // No GPU promises exact ones, so only a pixel whose centre is off the quad is ever dropped for that.
  surface.shows = distance(place, texelPlace) < 2.0 * inset || distance(edges, rect) < 0.1;
  return surface;
}
