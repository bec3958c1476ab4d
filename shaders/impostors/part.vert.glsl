attribute vec3 position, normal;
attribute vec2 uv;
attribute vec4 color;

varying vec3 modelPoint, modelNormal;
varying vec2 modelUv;
varying vec4 modelColor;

void readVertex() {
  modelPoint = position;
  modelNormal = normal;
  modelUv = uv;
  modelColor = color;
}
