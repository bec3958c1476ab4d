// Runs three.js's vertex shader on a corner. Its model matrix puts the origin at the eye.

void main() {
#ifdef READ_INSTANCE
  READ_INSTANCE
#endif
  Corner made = makeCorner();
  cornerPosition = made.eyeRelative;
  cornerNormal = eyeBack;
  cornerUv = made.uv;
  threeMain();
  if (!made.shows) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
