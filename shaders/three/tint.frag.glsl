// A tint multiplies linear light, as a material's colour does.
#define TINTED(color) timesInLinearLight(color, tint.rgb)

vec3 timesInLinearLight(vec3 color, vec3 factor) {
  if (distance(factor, vec3(1.0)) < 1e-4) return color;
  return sRGBTransferOETF(sRGBTransferEOTF(vec4(max(color, 0.0), 1.0)) * sRGBTransferEOTF(vec4(max(factor, 0.0), 1.0))).rgb;
}
