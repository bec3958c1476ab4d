precision highp float;
uniform sampler2D image;
varying vec2 uv;

void main() {
  vec3 light = texture2D(image, uv).rgb;
  gl_FragColor = vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}
