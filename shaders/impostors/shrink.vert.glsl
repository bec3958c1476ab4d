attribute vec2 corner;
uniform float used;

varying vec2 place;

void main() {
  place = corner * used;
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
