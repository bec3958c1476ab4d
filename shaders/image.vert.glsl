// systems/render/atlas-textures.ts lays the frames out.
uniform sampler2D frames;
uniform float framesRows;

varying vec2 texelPlace; // on the page, in texels
varying vec4 rect; // left, top, right, bottom
varying vec4 sampling; // coarsest mip level, page size, page, and 1 for nearest plus 2 for a normal map
#if SOLID
varying vec4 spreadSteps;
#endif
#if LIT
varying vec3 frameRight, frameUp, frameOut; // the directions in the world of a normal's x, y and z
#endif
#if OUTLINE || SHADE
varying vec4 frameTrim;
varying vec2 frameTexels;
#endif

#if MATERIAL
// Shears the quad about its pivot's row. Where that is near the top, as on a banner, the bottom goes with the wind.
void leanQuad(inout Quad quad) {
  float belowCentre = 0.5 - quad.material.w;
  vec3 lean = leanAt(quad, quad.centre - quad.up * belowCentre) * length(quad.up) * (belowCentre < 0.0 ? -1.0 : 1.0);
  quad.centre += lean * belowCentre;
  quad.up += lean;
}
#endif

#if LIT
void writeAxes(Quad quad) {
  frameRight = normalize(quad.right);
  frameUp = normalize(quad.up);
  frameOut = normalize(cross(frameRight, frameUp));
  if (dot(frameOut, toEyeFrom(quad.centre)) < 0.0) frameOut = -frameOut;
}
#endif

#if OUTLINE
// How much wider and higher the quad must be at this point, as a share of its sides, to hold the outline.
vec2 outlineMargin(Quad quad, vec3 point) {
  vec3 face = cross(quad.right, quad.up);
  float shownArea = max(abs(dot(face, normalize(toEyeFrom(point)))), max(0.125 * length(face), 1e-20));
  float pixels = outlinePixelsOf(quad);
  return (pixels + sign(pixels)) * pixelSizeAt(point) * vec2(length(quad.up), length(quad.right)) / shownArea;
}
#endif

Corner placeCorner(out Quad quad) {
  quad = readQuad();
  vec2 place = placeIn(framesRows, quad.frame, 4.0);
  vec4 image = texture2D(frames, place);
  vec4 trim = texelAt(frames, place, 1.0);
  sampling = texelAt(frames, place, 2.0);
#if SOLID
  spreadSteps = texelAt(frames, place, 3.0);
#endif
#if OUTLINE || SHADE
  frameTrim = trim;
  frameTexels = image.zw;
#endif
#if LIT
  writeAxes(quad);
#endif
#if SHADOWS
  writeHinge(quad);
#endif
#if MATERIAL
  leanQuad(quad);
#endif

  vec2 onImage = corner.xy;
#if OUTLINE
  vec2 fromCentre = trim.xy + onImage * trim.zw - 0.5;
  vec2 margin = outlineMargin(quad, quad.centre + quad.right * fromCentre.x + quad.up * fromCentre.y);
  onImage += (onImage * 2.0 - 1.0) * margin / max(trim.zw, 1e-6);
#endif
  float block = floor(exp2(sampling.x) + 0.5);
  rect = vec4(image.xy, image.xy + ceil((image.zw - 0.5) / block) * block);
  texelPlace = image.xy + vec2(onImage.x, 1.0 - onImage.y) * image.zw;
  vec2 onFrame = trim.xy + onImage * trim.zw;
  return cornerAt(quad.centre + quad.right * (onFrame.x - 0.5) + quad.up * (onFrame.y - 0.5), onFrame);
}
