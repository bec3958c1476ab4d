uniform mat4 clipFromModel;

void main() {
  readVertex();
  gl_Position = clipFromModel * vec4(position, 1.0);
}
