attribute vec3 position, normal;
attribute vec3 uv; // and a dither seed
attribute vec4 color;

varying vec3 modelPoint, modelNormal;
varying vec3 modelUv;
varying vec4 modelColor;

void readVertex() {
  modelPoint = position;
  modelNormal = normal;
  modelUv = uv;
  modelColor = color;
}
