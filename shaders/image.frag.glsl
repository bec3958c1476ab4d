uniform sampler2D page0, page1, page2, page3, page4, page5, page6, page7;

varying vec2 texelPlace;
varying vec4 rect;
varying vec4 sampling;
#if SOLID
varying vec4 spreadSteps;
#endif
#if LIT
varying vec3 frameRight, frameUp, frameOut;
#endif
#if OUTLINE || SHADE
varying vec4 frameTrim;
varying vec2 frameTexels;
#endif

// The mip level that suits this pixel.
float imageLevel;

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

// Half a texel of the coarser level inside the rect, the filter can't reach a neighbour.
float insetOfRect() {
  return 0.5 * exp2(ceil(imageLevel));
}

vec2 keepInRect(vec2 place) {
#if NEAREST
  if (mod(sampling.w + 0.5, 2.0) > 1.0 && imageLevel == 0.0) place = floor(place) + 0.5;
#endif
  vec4 edges = floor(rect + 0.5);
  return clamp(place, edges.xy + insetOfRect(), edges.zw - insetOfRect());
}

#if OUTLINE || SHADE
float isOnImage(vec2 onFrame) {
  vec2 fromCentre = abs((onFrame - frameTrim.xy) / frameTrim.zw - 0.5);
  return step(max(fromCentre.x, fromCentre.y), 0.5);
}

vec4 frameTexel(vec2 onFrame) {
  vec2 onImage = (onFrame - frameTrim.xy) / frameTrim.zw;
  vec2 place = floor(rect.xy + 0.5) + vec2(onImage.x, 1.0 - onImage.y) * frameTexels;
  return samplePage(keepInRect(place), imageLevel) * isOnImage(onFrame);
}

float shapeAt(vec2 onFrame) {
  return max(frameTexel(onFrame).a, ignoresAlpha() * isOnImage(onFrame));
}
#endif

#if LIT
vec3 imageNormal(vec2 onFrame, vec2 place) {
  mat3 worldFromFrame = mat3(frameRight, frameUp, frameOut);
#if NORMAL_MAPS
  if (sampling.w > 1.5) {
    // It lies to the right of the image.
    vec4 mapped = samplePage(place + vec2(floor(rect.z - rect.x + 0.5), 0.0), imageLevel);
    return normalize(worldFromFrame * (mapped.xyz * 2.0 - mapped.a + vec3(0.0, 0.0, 1e-4)));
  }
#endif
  if (hasFlag(surfaceFlags(), FLAG_UP)) return vec3(0.0, 1.0, 0.0);
  vec2 onBall = hasFlag(surfaceFlags(), FLAG_ROUND) ? onFrame * 2.0 - 1.0 : vec2(0.0);
  vec3 local = vec3(onBall, sqrt(max(1.0 - dot(onBall, onBall), 0.0)));
  return normalize(worldFromFrame * local);
}
#endif

Surface readSurface() {
  vec2 across = dFdx(texelPlace);
  vec2 up = dFdy(texelPlace);
  // The small offsets keep rounding from tipping an exact level over into the next.
  float level = 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1.0)) - 0.01;
  imageLevel = max(min(level, floor(sampling.x + 0.5) - 0.001), 0.0);
  vec2 place = keepInRect(texelPlace);

  float spread = 0.0;
#if SOLID
  spread = spreadAt(spreadSteps, imageLevel);
#endif
  Surface surface = surfaceOf(samplePage(place, imageLevel), spread);
#if LIT
  surface.normal = imageNormal(surface.uv, place);
#endif
  // Multisampling can shade a pixel at the horizon of an edge-on quad, where even constant varyings are wild.
  // No GPU promises exact ones, so only a pixel whose centre is off the quad is ever dropped for that.
  bool isSane = distance(place, texelPlace) < 2.0 * insetOfRect() || distance(floor(rect + 0.5), rect) < 0.1;
  surface.shows = surface.shows && isSane;
  return surface;
}
