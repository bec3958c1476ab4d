void main() {
  Corner made = makeCorner();
  gl_Position = made.shows ? clipFromEye * vec4(made.eyeRelative, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
