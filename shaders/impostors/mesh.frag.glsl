varying vec3 modelToEye;

void main() {
  vec4 texel = partTexel();
  emitTexel(vec4(texel.rgb * lightOn(partNormal(modelToEye)), texel.a), partSpread());
}
