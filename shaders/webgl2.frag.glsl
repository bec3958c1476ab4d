#version 300 es
#define varying in
#define texture2D texture
precision highp float;
out vec4 fragColor;

vec4 sampleLevel(sampler2D image, vec2 uv, float level, float size) {
  return textureLod(image, uv, level);
}
