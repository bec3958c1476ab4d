uniform sampler2D table;

void main() {
  gl_Position = texture2D(table, vec2(0.0));
}
