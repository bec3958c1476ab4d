uniform sampler2D atlas;

varying vec2 atlasUv;

void main() {
  gl_FragColor = texture2D(atlas, atlasUv);
#ifdef CUTOUT
  if (gl_FragColor.a < 0.5) discard;
  gl_FragColor.a = 1.0;
#endif
}
