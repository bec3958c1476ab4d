uniform vec3 eye;
uniform vec2 fogRange;
uniform vec3 firelight; // From just above the origin.
varying vec3 place, facing, albedo;
varying float depth;

vec3 waterColor(float ripple) {
  vec3 ray = normalize(vec3(place.x, 0.0, place.z) - eye);
  float glance = 1.0 + ray.y;
  vec3 mirrored = normalize(vec3(ray.x, 0.06 - ray.y + (ripple - 0.5) * 0.3, ray.z));
  vec3 sky = mix(zenith, horizon, exp(-abs(mirrored.y) * 3.5));
  sky += sunColor * pow(max(dot(mirrored, sunDirection), 0.0), 90.0);
  vec3 deep = mix(vec3(0.25, 0.42, 0.34), vec3(0.04, 0.2, 0.27), smoothstep(0.0, 2.5, -place.y));
  return mix(deep * (ambient + sunColor * 0.5), sky, (0.1 + 0.75 * glance * glance) * smoothstep(-0.6, 2.0, -place.y));
}

void main() {
  vec3 normal = normalize(facing);
  vec2 spot = place.xz + place.y * (1.0 - normal.y);
  float coarse = texture2D(grain, spot * vec2(0.031, 0.043) - step(place.y, -0.01) * time * 0.01).g;
  float fine = texture2D(grain, spot * 0.37).g;

  vec3 light = ambient * (0.8 + 0.2 * normal.y) + sunColor * max(dot(normal, sunDirection), 0.0);
  if (firelight.r > 0.0) {
    vec3 toFire = vec3(0.0, 0.8, 0.0) - place;
    light += firelight * (0.15 + max(dot(normal, normalize(toFire)), 0.0)) / (1.0 + dot(toFire, toFire) * 0.12);
  }
  vec3 color = albedo * (0.5 + 0.45 * coarse + 0.55 * fine) * light;
  if (place.y < 0.0) color = mix(color, waterColor(coarse), smoothstep(0.0, 0.15, -place.y));
  gl_FragColor = vec4(mix(color, horizon, smoothstep(fogRange.x, fogRange.y, depth)), 1.0);
}
