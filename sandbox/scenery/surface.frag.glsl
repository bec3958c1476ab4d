// lightAt comes from the package: the sun with its shadows, the ambient light and the point lights.

uniform vec3 eye;
uniform vec2 fogRange;
varying vec3 place, facing, albedo;
varying float depth;
varying float level; // The height as it is drawn: of the water, where the land lies below that.

vec3 waterColor(float ripple, vec3 light) {
  vec3 ray = normalize(vec3(place.x, 0.0, place.z) - eye);
  float glance = 1.0 + ray.y;
  vec3 mirrored = normalize(vec3(ray.x, 0.06 - ray.y + (ripple - 0.5) * 0.3, ray.z));
  vec3 sky = mix(zenith, horizon, exp(-abs(mirrored.y) * 3.5));
  sky += glow * pow(max(dot(mirrored, toSun), 0.0), 90.0) * smoothstep(0.0, 0.05, toSun.y);
  vec3 deep = mix(vec3(0.25, 0.42, 0.34), vec3(0.04, 0.2, 0.27), smoothstep(0.0, 2.5, -place.y));
  return mix(deep * light, sky, (0.1 + 0.75 * glance * glance) * smoothstep(-0.6, 2.0, -place.y));
}

void main() {
  vec3 normal = normalize(facing);
  vec2 spot = place.xz + place.y * (1.0 - normal.y);
  float coarse = texture2D(grain, spot * vec2(0.031, 0.043) - step(place.y, -0.01) * time * 0.01).g;
  float fine = texture2D(grain, spot * 0.37).g;

  vec3 light = lightAt(vec3(place.x, level, place.z), place.y < 0.0 ? vec3(0.0, 1.0, 0.0) : normal);
  vec3 color = albedo * (0.5 + 0.45 * coarse + 0.55 * fine) * light;
  if (place.y < 0.0) color = mix(color, waterColor(coarse, light), smoothstep(0.0, 0.15, -place.y));
  gl_FragColor = vec4(mix(color, horizon, smoothstep(fogRange.x, fogRange.y, depth)), 1.0);
}
