precision highp float;

attribute vec2 corner;
uniform mat4 eyeFromClip;
varying vec3 toSky;

void main() {
  toSky = (eyeFromClip * vec4(corner, 0.0, 1.0)).xyz;
  gl_Position = vec4(corner, 1.0, 1.0);
}
