// systems/render/atlas-textures.ts lays the frames out.
uniform sampler2D frames;
uniform float framesRows;

varying vec2 texelPlace; // on the page, in texels
varying vec4 rect; // left, top, right, bottom
varying vec4 sampling; // coarsest mip level, page size, page, nearest
#if SOLID
varying vec4 spreadSteps;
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

  float block = floor(exp2(sampling.x) + 0.5);
  rect = vec4(image.xy, image.xy + ceil((image.zw - 0.5) / block) * block);
  texelPlace = image.xy + vec2(corner.x, 1.0 - corner.y) * image.zw;
  vec2 onQuad = trim.xy + corner.xy * trim.zw - 0.5;
  return Corner(quad.centre + quad.right * onQuad.x + quad.up * onQuad.y, true);
}
