// The regl back end's lighting. systems/render/light-uniforms.ts gives the values.

#if LIT
uniform vec3 toSun, sunColor, ambient;

// Lambert's cosine. Of scattered normals, some catch the light from any side.
float catchOf(Surface surface, vec3 toLight) {
  float facing = dot(surface.normal, toLight) * sqrt(1.0 - surface.scatter);
  float aslant = 1.0 - abs(facing);
  return 0.5 * (facing + sqrt(facing * facing + 0.27 * surface.scatter * aslant * aslant));
}

// What multiplies the surface's colour.
vec3 lightOn(Surface surface) {
  return ambient + sunColor * catchOf(surface, toSun);
}
#endif
