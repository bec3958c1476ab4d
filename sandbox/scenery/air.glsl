precision highp float;

uniform vec3 toSun, glow, ambient, zenith, horizon;
uniform sampler2D grain;
uniform float time;

vec2 zigzag(vec2 turns) {
  return abs(fract(turns) * 2.0 - 1.0);
}

// Two ranges of far mountains, whose feet are lost in the fog.
vec3 addMountains(vec3 color, vec3 ray) {
  if (ray.y > 0.16) return color;
  vec2 around = atan(ray.x, ray.z) / 6.283185 + vec2(0.13, 0.47);
  vec2 peaks = zigzag(around * 7.0) * 0.4 + zigzag(around * 19.0 + 0.3) * 0.32 + zigzag(around * 47.0) * 0.16;
  peaks += zigzag(around * 109.0) * 0.08 + zigzag(around * 283.0) * 0.025;
  peaks = peaks * vec2(0.12, 0.1) + vec2(0.035, 0.01);
  vec2 cover = smoothstep(-0.0015, 0.0015, peaks - ray.y) * smoothstep(0.0, 0.02, ray.y);
  vec3 rock = zenith * 0.55 + ambient * 0.25;
  float height = smoothstep(0.0, 0.13, ray.y);
  color = mix(color, mix(horizon, rock + zenith * 0.2, height * 0.7), cover.x);
  return mix(color, mix(horizon, rock, sqrt(height) * height * 0.9), cover.y);
}

vec3 skyColor(vec3 ray) {
  float up = max(ray.y, 0.0);
  float nearSun = max(dot(ray, toSun), 0.0);
  vec3 color = mix(zenith, horizon, exp(-up * 4.5));
  color += glow * pow(nearSun, 14.0) * 0.45 * smoothstep(0.0, 0.08, up);
  color += (0.7 + glow) * smoothstep(0.9997, 0.9998, nearSun) * smoothstep(0.0, 0.02, ray.y);
  color += vec3(0.7, 0.72, 0.76) * smoothstep(0.9997, 0.9998, -dot(ray, toSun)) * smoothstep(0.0, 0.02, ray.y);

  float cloud = texture2D(grain, ray.xz / (up + 0.16) * 0.11 + time * 0.0012).r;
  vec3 cloudColor = ambient * 0.75 + horizon * 0.2 + glow * (0.62 - smoothstep(0.58, 0.85, cloud) * 0.4);
  color = mix(color, cloudColor, smoothstep(0.47, 0.7, cloud) * smoothstep(0.03, 0.2, up) * 0.9);
  return addMountains(color, ray);
}
