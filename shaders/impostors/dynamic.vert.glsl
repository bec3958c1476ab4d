// systems/impostors/dynamic/tile-atlas.ts lays the table out.

uniform sampler2D tiles;
uniform float tilesRows;
uniform vec2 tileStarts;

varying vec4 sampling; // the place in the atlas, texels per pixel, and the eye's closeness
#if OUTLINE || SHADE
varying vec3 tileSquare; // its centre in the atlas, and half its side
#endif

Corner placeCorner(out Quad quad) {
  quad = readQuad();
  Model model = readModel(quad);
  // Negative for a member of a cluster that is out of view.
  float tileId = quad.isStatic ? quad.frame : readPart(quad, tileStarts, 1.0, 0.0).x;
  quad.shows = quad.shows && tileId >= 0.0;
  // Right and foot; up and half height; the window; the tile's start, size and pixels.
  mat4 tile = readRecord(tiles, tilesRows, tileId);
  // A translucent model's pixels are given as a negative number.
  seeThrough = step(tile[3].w, 0.0);
  tile[3].w = abs(tile[3].w);

  // The picture turns to the eye, so that even a very stale one is never seen edge-on.
  vec3 right = normalize(cross(tile[1].xyz, model.look) + tile[0].xyz * 1e-4);
  vec2 onQuad = tile[2].xy + tile[2].zw * corner.xy;
  // Half a texel inside the tile, the filter can't reach a neighbour.
  vec2 inward = (0.5 - corner.xy) / tile[3].w;
#if OUTLINE || SHADE
  tileSquare = vec3(tile[3].xy + 0.5 * tile[3].z, (0.5 - 0.5 / tile[3].w) * tile[3].z);
  inward += (corner.xy * 2.0 - 1.0) * outlineMargin(quad, model) / tile[2].zw;
#endif
  onQuad += tile[2].zw * inward;
  sampling = vec4(tile[3].xy + (corner.xy + inward) * tile[3].z, tile[3].w * model.pixel / max(tile[2].z, tile[2].w), model.closeness);
  return modelCorner(quad, model, right * onQuad.x + cross(model.look, right) * onQuad.y, tile[0].w, tile[1].w);
}
