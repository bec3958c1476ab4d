uniform float night;
varying vec3 toSky;

float starAt(vec3 ray) {
  vec3 place = ray * 170.0;
  vec3 mixed = fract(floor(place) * vec3(0.1371, 0.1193, 0.0917));
  float luck = fract(dot(mixed, mixed.yzx + 19.7) * (mixed.x + mixed.z + 7.3) * 31.0);
  return smoothstep(0.96, 1.0, luck) * (1.0 - smoothstep(0.05, 0.36, length(fract(place) - 0.5)));
}

void main() {
  vec3 ray = normalize(toSky);
  vec3 color = skyColor(ray);
  if (night > 0.0) color += night * starAt(ray) * smoothstep(0.12, 0.22, ray.y) * (1.0 - color.r);
  gl_FragColor = vec4(color, 1.0);
}
