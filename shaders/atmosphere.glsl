// What the host's scene does to a colour: its colour space, and its fog.

#if FOG
uniform vec3 fogColor;
uniform vec3 fogRange; // near, far, and a density that replaces them if above 0

// The same curves as three.js's Fog and FogExp2, so that billboards fade in step with its meshes.
float fogAt(float depth) {
  float thickness = fogRange.z * depth;
  return fogRange.z > 0.0 ? 1.0 - exp(-thickness * thickness) : smoothstep(fogRange.x, fogRange.y, depth);
}
#endif

// Images, tints and fog colours are sRGB.
vec3 toOutputSpace(vec3 color) {
#if LINEAR
  // Multisampling can carry vertex colours below 0, where `pow` may give NaN.
  color = max(color, 0.0);
  color = mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
#endif
  return color;
}
