// What a game's own fragment shader calls. Both take a position and a unit normal in the world.

uniform vec3 lightEye;

// From 0 in a shadow to 1 in the sun.
float sunShareAt(vec3 position, vec3 normal) {
#if SHADOWS
  return shadowLetsThrough(position - lightEye, normal);
#else
  return 1.0;
#endif
}

// What multiplies the colour of a matt surface: the ambient light, the sun and the point lights.
vec3 lightAt(vec3 position, vec3 normal) {
  return lightGathered(position - lightEye, normal, 0.0, sunShareAt(position, normal));
}
