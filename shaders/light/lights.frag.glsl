// The sun and the point lights. systems/render/light-uniforms.ts gives the values.
// A game's own shaders include this too, so the names keep to one prefix.

uniform vec3 lightToSun, lightOfSun, lightAmbient;
#if POINT_LIGHTS
uniform float lightCount;
uniform vec4 lightBalls[POINT_LIGHTS]; // relative to the eye, and the range
uniform vec3 lightColors[POINT_LIGHTS];
#endif

// Lambert's cosine. Of scattered normals, some catch the light from any side.
float lightCaught(vec3 normal, float scatter, vec3 toLight) {
  float facing = dot(normal, toLight) * sqrt(1.0 - scatter);
  float aslant = 1.0 - abs(facing);
  return 0.5 * (facing + sqrt(facing * facing + 0.27 * scatter * aslant * aslant));
}

vec3 lightGathered(vec3 eyeRelative, vec3 normal, float scatter, float sunShare) {
  vec3 light = lightAmbient + lightOfSun * (sunShare * lightCaught(normal, scatter, lightToSun));
#if POINT_LIGHTS
  for (int nth = 0; nth < POINT_LIGHTS; nth++) {
    if (float(nth) >= lightCount) break;
    vec3 toLight = (lightBalls[nth].xyz - eyeRelative) / lightBalls[nth].w;
    float squared = dot(toLight, toLight);
    float left = max(1.0 - squared, 0.0);
    light += lightColors[nth] * (left * left * lightCaught(normal, scatter, toLight * inversesqrt(squared + 1e-12)));
  }
#endif
  return light;
}
