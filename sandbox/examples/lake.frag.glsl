precision highp float;
uniform sampler2D image;
uniform float seconds;
varying vec2 uv;

const float SHORE = 0.36;

void main() {
  float depth = max(SHORE - uv.y, 0.0);
  float ripple = sin(9.0 / (depth + 0.1) + seconds * 3.0) * depth * 0.03;
  vec3 light = texture2D(image, uv + vec2(ripple, 2.0 * depth)).rgb;
  if (depth > 0.0) light = light * 0.4 + vec3(0.0, 0.02, 0.05);
  gl_FragColor = vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}
