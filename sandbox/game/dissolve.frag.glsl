// Eats the image away from the top, along a ragged edge that glows. params.x goes from 0 to 1.
void shade(inout Surface surface) {
  float holdsOut = 0.6 * texture2D(noise, surface.uv).r + 0.4 * (1.0 - surface.uv.y);
  float left = holdsOut - mix(0.1, 0.85, surface.params.x);
  if (left < 0.0) discard;
  float heat = 1.0 - smoothstep(0.0, 0.05, left);
  surface.color.rgb *= smoothstep(0.02, 0.1, left);
  surface.emissive += glow * heat * heat;
}
