// systems/impostors/cell-atlas.ts lays the table out.

uniform sampler2D cells;
uniform float cellsRows;

varying vec3 sampling; // the place in the atlas, and texels per pixel

void main() {
  Quad quad = readQuad();
  Body body = readBody(quad);
  // Right and foot; up and half height; the window; the cell's start, size and pixels.
  mat4 cell = readRecord(cells, cellsRows, quad.frame);

  // The picture turns to the eye, so that even a very stale one is never seen edge-on.
  vec3 right = normalize(cross(cell[1].xyz, body.look) + cell[0].xyz * 1e-4);
  vec2 onQuad = cell[2].xy + cell[2].zw * corner.xy;
  // Half a texel inside the cell, the filter can't reach a neighbour.
  vec2 inward = (0.5 - corner.xy) / cell[3].w;
  onQuad += cell[2].zw * inward;
  sampling = vec3(cell[3].xy + (corner.xy + inward) * cell[3].z, cell[3].w * body.pixel / max(cell[2].z, cell[2].w));
  emitBodyCorner(quad, body, right * onQuad.x + cross(body.look, right) * onQuad.y, cell[0].w, cell[1].w);
}
