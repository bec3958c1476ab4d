attribute vec3 position, normal, color;
uniform mat4 clipFromEye;
uniform vec3 eye;
varying vec3 place, facing, albedo;
varying float depth;

void main() {
  place = position;
  facing = normal;
  albedo = color;
  gl_Position = clipFromEye * vec4(vec3(position.x, max(position.y, 0.0), position.z) - eye, 1.0);
  depth = gl_Position.w;
}
