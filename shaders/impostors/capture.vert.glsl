uniform mat4 clipFromBody;

void main() {
  readVertex();
  gl_Position = clipFromBody * vec4(position, 1.0);
}
