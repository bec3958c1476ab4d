uniform mat4 clipFromModel;

void main() {
  readVertex();
  gl_Position = clipFromModel * vec4(vertexPosition, 1.0);
}
