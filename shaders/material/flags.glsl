// What a quad's material hands to its surface. systems/view/material-parts.ts lays it out.

#if MATERIAL
varying vec3 uvAndFlags;
varying vec4 overlayColor;
#endif
#if DETAIL
varying vec3 emissiveColor;
#endif
#if OUTLINE
varying vec4 outlineColorAndPixels;
#endif
#if SHADE
varying vec4 shaderParams;
#endif

// `flag` is one of the FLAG_ constants.
bool hasFlag(float flags, float flag) {
  return MATERIAL == 1 && mod(floor((flags + 0.5) / flag), 2.0) > 0.5;
}
