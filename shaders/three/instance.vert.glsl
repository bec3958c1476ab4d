// systems/three/near-meshes.ts lays the table out.

uniform sampler2D instances;
uniform ivec2 instanceTexels; // the draw's first, and how many each instance has

vec4 instanceTexel(int nth) {
  int texel = instanceTexels.x + gl_InstanceID * instanceTexels.y + nth;
  return texelFetch(instances, ivec2(texel % int(TABLE_WIDTH), texel / int(TABLE_WIDTH)), 0);
}
