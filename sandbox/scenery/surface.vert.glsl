attribute vec3 position, normal, color;
uniform mat4 clipFromEye;
uniform vec3 eye;
varying vec3 place, facing, albedo;
varying float depth, level;

void main() {
  place = position;
  facing = normal;
  albedo = color;
  level = max(position.y, 0.0);
  gl_Position = clipFromEye * vec4(vec3(position.x, level, position.z) - eye, 1.0);
  depth = gl_Position.w;
}
