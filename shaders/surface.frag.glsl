// Makes one pixel of a surface, before any light or fog. A back end's `main` calls `makeSurface`.

struct Surface {
  vec4 color; // straight sRGB times the tint, and the image's own alpha
  float opacity;
  // How much of the alpha is the average of finer detail, such as leaves and gaps, rather than translucency.
  float spread;
  vec3 normal; // in the world, of length 1
  // Above 0, the normal is the mean of many, such as leaves'. At 1 they point every way.
  float scatter;
  vec3 eyeRelative;
  vec3 position; // in the world, for `shade`
  vec2 uv;
  vec4 params;
  vec3 emissive;
  vec4 overlay; // a colour and an amount
  bool lit, receivesShadow, fogged;
  // Sources never `discard`, since that would spoil the derivatives that come after.
  bool shows;
};

// Each source defines this. It starts from `surfaceOf`.
Surface readSurface();

#if SHADOWS
// And this: where a caster's pixel looks up its shadow, so as not to find itself in a map with texels this large.
vec3 clearOfOwnShadow(Surface surface, vec3 toLight, float texelSize);
#endif

#if OUTLINE || SHADE
// Each source defines these too, ready from its call to `surfaceOf` on. Both are 0 outside the frame.
vec4 frameTexel(vec2 onFrame);
float shapeAt(vec2 onFrame);

mat2 uvPerPixel;
#endif
#if OUTLINE
void addOutline(inout Surface surface);
#endif

float surfaceFlags() {
#if MATERIAL
  return uvAndFlags.z;
#else
  return 0.0;
#endif
}

#ifndef TINTED
#define TINTED(color) color * tint.rgb
#endif

vec4 tinted(vec4 premultiplied) {
  return vec4(TINTED(premultiplied.rgb / max(premultiplied.a, 1e-5)), premultiplied.a);
}

Surface surfaceOf(vec4 premultiplied, float spread) {
  Surface surface;
  surface.color = tinted(premultiplied);
  surface.opacity = tint.a;
  surface.spread = spread;
  surface.normal = eyeBack;
  surface.scatter = 0.0;
  surface.eyeRelative = surface.position = surface.emissive = vec3(0.0);
  surface.params = surface.overlay = vec4(0.0);
  surface.uv = vec2(0.0);
  surface.lit = hasFlag(surfaceFlags(), FLAG_LIT);
  surface.receivesShadow = hasFlag(surfaceFlags(), FLAG_RECEIVE_SHADOW);
  surface.fogged = !hasFlag(surfaceFlags(), FLAG_NO_FOG);
  surface.shows = true;
#if POSITIONED
  surface.eyeRelative = eyeRelativePoint;
#endif
#if MATERIAL
  surface.uv = uvAndFlags.xy;
  surface.overlay = overlayColor;
#endif
#if DETAIL
  surface.emissive = emissiveColor;
#endif
#if OUTLINE
  addOutline(surface);
#endif
  return surface;
}

#if SHADE
void user_shade(inout Surface surface);

// What `discard` in a game's shader becomes.
bool isDiscarded = false;

vec4 sampleFrame(vec2 onFrame) {
  return tinted(frameTexel(onFrame));
}
#endif

Surface makeSurface() {
#if OUTLINE || SHADE
  uvPerPixel = mat2(dFdx(uvAndFlags.xy), dFdy(uvAndFlags.xy));
#endif
  Surface surface = readSurface();
#if SHADE
  surface.position = eyePosition + surface.eyeRelative;
  surface.params = shaderParams;
  user_shade(surface);
  surface.color.a = clamp(surface.color.a, 0.0, 1.0);
  surface.normal *= inversesqrt(max(dot(surface.normal, surface.normal), 1e-12));
  surface.shows = surface.shows && !isDiscarded;
#endif
  return surface;
}

// Adds the emissive colour and the overlay to a surface's colour as lit, in sRGB.
vec3 finishColor(Surface surface, vec3 litColor) {
#if MATERIAL
  litColor = mix(litColor + surface.emissive, surface.overlay.rgb, surface.overlay.a);
#endif
  return litColor;
}
