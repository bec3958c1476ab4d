attribute vec3 vertexPosition, vertexNormal;
attribute vec3 vertexUv; // and a dither seed
attribute vec4 vertexColor;

varying vec3 modelPoint, modelNormal;
varying vec3 modelUv;
varying vec4 modelColor;

void readVertex() {
  modelPoint = vertexPosition;
  modelNormal = vertexNormal;
  modelUv = vertexUv;
  modelColor = vertexColor;
}
